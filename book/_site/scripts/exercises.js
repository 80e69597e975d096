// Gives each coding exercise its editor and its Check button. tasks.py writes the markup.
import { recall, remember } from "./answers.js";
import { makeEditor } from "./editor.js";
import * as python from "./python.js";

for (const exercise of document.querySelectorAll(".exercise")) {
  const { exercise: number, name, blank } = exercise.dataset;
  const [stop, reset, printed, progress, status] = [
    ".stop", ".reset", ".printed", "progress", "[role=status]",
  ].map((selector) => exercise.querySelector(selector));
  const code = () => editor.state.doc.toString();

  const say = (text, right = "") => {
    status.textContent = text;
    status.dataset.right = right;
  };

  const save = (done) => {
    if (!remember("exercises", number, { code: code(), done })) {
      exercise.querySelector("small").textContent = "This browser is not saving your answer.";
    }
  };

  const onNews = (news) => {
    if ("loaded" in news) {
      if (progress.hidden) say("Loading Python, the first time only…");
      progress.hidden = false;
      progress.value = news.loaded;
    } else if ("started" in news) {
      progress.hidden = true;
      say("Running…");
    } else {
      printed.hidden = false;
      printed.append(news.printed);
    }
  };

  const check = async () => {
    if (!stop.hidden) return;
    const checked = code();
    printed.replaceChildren();
    printed.hidden = true;
    stop.hidden = false;
    say("Starting Python…");
    const verdict = await python.check({ code: checked, number, name }, onNews);
    const done = verdict === `Exercise ${number}: correct.`;
    if (document.activeElement === stop) exercise.querySelector(".check").focus();
    stop.hidden = progress.hidden = true;
    say(verdict, Number(done));
    if (code() === checked) save(done);
  };

  const earlier = recall("exercises", number);
  const editor = makeEditor({
    code: typeof earlier?.code === "string" ? earlier.code : blank,
    label: `Your answer to exercise ${number}`,
    onSubmit: check,
    onEdit: () => {
      save(false);
      if (stop.hidden) say("");
      if (code() !== blank) python.start();
    },
  });
  exercise.querySelector(".cell_input").replaceChildren(editor.dom);
  // The theme has shortcuts of its own, and would take "/" for a wish to search.
  editor.dom.addEventListener("keydown", (event) => event.stopPropagation());
  if (earlier?.done) say(`Exercise ${number}: correct.`, 1);

  exercise.querySelector(".check").addEventListener("click", check);
  stop.addEventListener("click", () => python.stop(progress.hidden ? undefined : "Stopped."));
  reset.addEventListener("click", () => {
    // An edit like any other, so that Undo brings the answer back.
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: blank } });
    printed.hidden = true;
  });
}
