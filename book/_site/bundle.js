// Usage: node bundle.js STATIC_FOLDER < the runtime's contents, as JSON
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const shared = { bundle: true, minify: true, outdir: process.argv[2], logLevel: "warning" };

// Classic scripts, so that all but the exercises work in a page opened from disk.
await build({
  ...shared,
  entryPoints: ["book", "exercises", "mathjax", "search", "slides"].map((n) => `scripts/${n}.js`),
});
await build({
  ...shared,
  entryPoints: { "python/worker": "scripts/worker.js" },
  format: "esm",
  external: ["./pyodide.mjs"],
  loader: { ".py": "text" },
  define: { RUNTIME: readFileSync(0, "utf8") },
});
