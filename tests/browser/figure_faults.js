// Lists text that is clipped, overlapping or too small, in every figure and frame.
() => {
  const faults = new Map();
  const inspect = (picture, where) => {
    const svg = picture.querySelector("svg");
    const edge = svg.getBoundingClientRect();
    const zoom = edge.width / svg.viewBox.baseVal.width;
    const name = picture.getAttribute("aria-label").slice(0, 40);
    const report = (fault) => {
      const key = `"${name}": ${fault}`;
      if (!faults.has(key)) faults.set(key, key + where);
    };
    const level = [];
    for (const text of svg.querySelectorAll("text")) {
      const words = text.textContent.trim();
      if (!words) continue;
      const box = text.getBoundingClientRect();
      const spill = Math.max(
        edge.left - box.left, box.right - edge.right,
        edge.top - box.top, box.bottom - edge.bottom,
      );
      if (spill > 2 * zoom) report(`"${words}" is clipped`);
      const parts = text.children.length ? [...text.children] : [text];
      const size = Math.max(...parts.map((part) => parseFloat(getComputedStyle(part).fontSize)));
      if (size * zoom < 8) report(`"${words}" is too small to read`);
      // The box of slanted text says little about where its letters are.
      const { a, b } = text.getCTM();
      if (Math.abs(a * b) > 0.01) continue;
      for (const other of level) {
        const wide = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
        const tall = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
        if (wide > zoom && tall > 4 * zoom) report(`"${words}" overlaps "${other.words}"`);
      }
      level.push({ words, box });
    }
  };

  for (const picture of document.querySelectorAll(".picture")) {
    const script = picture.closest(".explorer")?.querySelector("script");
    if (!script) {
      inspect(picture, "");
      continue;
    }
    const { pieces, drawings, readouts } = JSON.parse(script.textContent);
    const shown = picture.innerHTML;
    drawings.forEach((drawing, frame) => {
      picture.innerHTML = drawing.map((number) => pieces[number]).join("");
      inspect(picture, ` (first in frame ${frame}: ${readouts[frame]})`);
    });
    picture.innerHTML = shown;
  }
  return [...faults.values()];
}
