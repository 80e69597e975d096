// Drives the explorers that votelab/teaching/static_explorer.py writes.
for (const explorer of document.querySelectorAll(".explorer")) {
  const frames = JSON.parse(explorer.querySelector("script").textContent);
  const controls = explorer.querySelectorAll("input, select");

  const showFrame = () => {
    let frame = 0;
    controls.forEach((control, i) => {
      const captions = frames.captions[i];
      frame = frame * captions.length + Number(control.value);
      if (control.type === "range") {
        control.setAttribute("aria-valuetext", captions[control.value]);
        control.nextElementSibling.textContent = captions[control.value];
      }
    });
    const pieces = frames.drawings[frame].map((number) => frames.pieces[number]);
    explorer.querySelector(".picture").innerHTML = pieces.join("");
    explorer.querySelector(".readout").textContent = frames.readouts[frame];
  };

  for (const control of controls) control.disabled = false;
  explorer.addEventListener("input", showFrame);
  showFrame();
}
