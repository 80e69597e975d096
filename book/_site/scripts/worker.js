// Loads Pyodide, NumPy and votelab from this site, and runs answers.
/* global RUNTIME */
import { loadPyodide } from "./pyodide.mjs";
import runner from "./runner.py";

const MOST_PRINTED = 5000;
let bytes = 0;
let room = 0;

// Pyodide reports no progress, so count what it fetches.
const plainFetch = self.fetch;
self.fetch = async (...request) => {
  const response = await plainFetch(...request);
  const write = (chunk) => postMessage({ loaded: (bytes += chunk.length) / RUNTIME.bytes });
  response.clone().body.pipeTo(new WritableStream({ write })).catch(() => {});
  return response;
};

const decoder = new TextDecoder();
const write = (buffer) => {
  if (room > 0) {
    const text = decoder.decode(buffer, { stream: true });
    postMessage({ printed: text.length < room ? text : `${text.slice(0, room)}\n… and more` });
    room -= text.length;
  }
  return buffer.length;
};

const load = async () => {
  const packages = RUNTIME.wheels.map((name) => new URL(name, location).href);
  const python = await loadPyodide({ packages, stdout: () => {} });
  python.setStdout({ write });
  python.setStderr({ write });
  python.setStdin({ error: true });
  python.runPython(runner);
  return python.globals.get("run");
};
const loading = load();
loading.catch(() => postMessage({ unloadable: true }));

onmessage = async ({ data: { code, number, name } }) => {
  const run = await loading;
  room = MOST_PRINTED;
  postMessage({ started: true });
  try {
    postMessage({ verdict: run(code, number, name) });
  } catch (error) {
    postMessage({ crash: error.message });
  }
};
