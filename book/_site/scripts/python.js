// One Python for the page, in a worker, so that the page stays alive and can end it.
const address = new URL("python/worker.js", document.currentScript.src);
const CANNOT_LOAD =
  location.protocol === "file:"
    ? "Python cannot start in a page opened from disk. Serve the site, as the README says."
    : "Python could not be loaded. Check your connection, then press Check again.";

let worker = null;
let running = null;

const finish = (verdict) => {
  running?.resolve(verdict);
  running = null;
};

export const stop = (verdict = "Stopped. Is there a loop that never ends?") => {
  worker?.terminate();
  worker = null;
  finish(verdict);
};

export const start = () => {
  if (worker) return;
  try {
    worker = new Worker(address, { type: "module" });
  } catch {
    stop(CANNOT_LOAD);
    return;
  }
  worker.onerror = () => stop(CANNOT_LOAD);
  worker.onmessage = ({ data }) => {
    if ("unloadable" in data) stop(CANNOT_LOAD);
    else if ("crash" in data) stop(`Python stopped: ${data.crash}`);
    else if ("verdict" in data) finish(data.verdict);
    else running?.onNews(data);
  };
};

// Resolves to the verdict. onNews gets { loaded }, { started } and { printed } meanwhile.
export const check = (answer, onNews) =>
  new Promise((resolve) => {
    if (running) stop("Stopped, to check another exercise.");
    running = { resolve, onNews };
    start();
    worker?.postMessage(answer);
  });
