// Every grid brings this script, and the first copy serves them all.
if (!window.voteGridsListen) {
  window.voteGridsListen = true;
  const all = (within, selector) => [...within.querySelectorAll(selector)];
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const buttonsOf = (grid) => all(grid, ".example").map((each) => all(each, "button"));

  const addUp = (grid) => {
    const { columns, puzzle } = JSON.parse(grid.dataset.rules);
    const right = buttonsOf(grid).map((votes) =>
      votes.map((vote) => Number(vote.getAttribute("aria-pressed") === "true")),
    );
    const shown = right.map((votes) => columns[sum(votes)]);
    all(grid, ".example").forEach((example, n) => {
      example.dataset.vote = shown[n].vote;
      example.lastChild.setAttribute("aria-label", `vote ${shown[n].vote}`);
    });

    const scores = right[0].map((_, t) => sum(right.map((votes) => votes[t])));
    const wins = sum(shown.map((column) => column.credit));
    const unfair = scores.map((score) => Boolean(puzzle) && score !== puzzle.score);
    all(grid, ".scores span").forEach((box, t) => {
      box.textContent = scores[t] ?? wins;
      box.classList.toggle("unfair", Boolean(unfair[t]));
    });
    grid.querySelector(".wins").textContent = wins;
    if (puzzle) {
      const note = unfair.includes(true) ? puzzle.unfair : puzzle.notes[wins];
      grid.querySelector(".note").textContent = note;
    }

    const total = right.length * scores.length;
    const [error, good, bad, vote] = all(grid, ".term").map((term, i) => {
      const cells = sum(shown.map((column) => column.cells[i]));
      const rounded = Math.round((1000 * cells) / total);
      term.querySelector("b").textContent = (rounded / 1000).toFixed(3);
      term.querySelector("small").textContent = `${cells}/${total}`;
      return rounded;
    });
    const equals = all(grid, ".sign").at(-1);
    if (equals) equals.textContent = error - good + bad === vote ? "=" : "≈";
  };

  document.addEventListener("click", ({ target }) => {
    if (!target.matches?.(".vote-grid button")) return;
    const grid = target.closest(".vote-grid");
    if (target.matches(".restart")) {
      for (const vote of buttonsOf(grid).flat()) {
        vote.setAttribute("aria-pressed", vote.value === "1");
      }
    } else {
      target.setAttribute("aria-pressed", target.getAttribute("aria-pressed") !== "true");
    }
    addUp(grid);
  });

  // A grid is one stop for the Tab key, and the arrow keys move within it.
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const move = (event) => {
    const step = steps[event.key];
    if (!step || !event.target.matches?.(".vote-grid .example button")) return;
    event.preventDefault();
    event.stopPropagation();
    const buttons = buttonsOf(event.target.closest(".vote-grid"));
    const n = buttons.findIndex((votes) => votes.includes(event.target));
    const next = buttons[n + step[0]]?.[buttons[n].indexOf(event.target) + step[1]];
    if (!next) return;
    for (const vote of buttons.flat()) vote.tabIndex = vote === next ? 0 : -1;
    next.focus();
  };
  document.addEventListener("keydown", move, { capture: true });
}
