// Shows the chosen option's reason. tasks.py writes the markup.
import { recall, remember } from "./answers.js";

for (const question of document.querySelectorAll(".question")) {
  const number = question.dataset.question;
  const status = question.querySelector("[role=status]");

  const explain = async (choice) => {
    // A copy made before MathJax has finished would stay raw.
    await window.MathJax?.startup?.promise;
    const reason = question.querySelector(`[data-option="${choice}"]`);
    status.replaceChildren(...reason.cloneNode(true).childNodes);
    status.dataset.right = reason.dataset.right;
  };

  question.classList.add("live");
  question.addEventListener("change", ({ target: { value: choice } }) => {
    const done = question.querySelector(`[data-option="${choice}"]`).dataset.right === "1";
    // Reading the other reasons afterwards does not undo a right answer.
    remember("questions", number, { choice, done: done || !!recall("questions", number)?.done });
    explain(choice);
  });

  const earlier = recall("questions", number)?.choice;
  const radio = [...question.querySelectorAll("input")].find((each) => each.value === earlier);
  if (radio) {
    radio.checked = true;
    addEventListener("load", () => explain(earlier));
  }
}
