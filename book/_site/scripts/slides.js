// Shows the lecture that slides.py writes.
import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import "./explorer.js";
import "./slides.css";

// A hidden slide has no font height to match.
window.MathJax = { chtml: { matchFontHeight: false } };

try {
  document.documentElement.dataset.theme = localStorage.getItem("mode") || "auto";
} catch {
  // Without storage, the system's theme stands in for the one chosen in the book.
}

// A presenter's remote sends these keys, and they must turn the slide even from a slider.
const leaveControl = ({ key, target }) => {
  if (key === "PageDown" || key === "PageUp") target.blur?.();
};
document.addEventListener("keydown", leaveControl, { capture: true });

const isForControl = ({ key }) =>
  document.activeElement.closest(".exhibit") && /^(Arrow.*|Home|End| |Enter)$/.test(key);

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0.03,
  maxScale: 4,
  center: false,
  display: "flex",
  hash: true,
  hashOneBasedIndex: true,
  slideNumber: "c/t",
  transition: "none",
  controlsTutorial: false,
  scrollActivationWidth: null,
  pdfSeparateFragments: false,
  keyboardCondition: (event) => !isForControl(event),
  plugins: [Notes],
});
Reveal.on("slidechanged", () => document.activeElement.closest(".exhibit *")?.blur());
