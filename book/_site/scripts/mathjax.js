// Sets MathJax up, and starts the copy that runtime.py puts beside this script.
const folder = new URL("mathjax", document.currentScript.src).href;

window.MathJax = {
  ...window.MathJax,
  loader: { load: ["input/tex", "output/chtml", "a11y/assistive-mml"], paths: { fonts: folder } },
  output: {
    font: "mathjax-tex",
    displayOverflow: "linebreak",
    // The full width leaves too little for the gap before a tag.
    linebreaks: { inline: false, width: "95%" },
    // Centring reserves a tag's width on both sides, which a phone cannot spare.
    displayAlign: innerWidth < 540 ? "left" : "center",
  },
};

const script = document.createElement("script");
script.src = `${folder}/startup.js`;
document.head.append(script);
