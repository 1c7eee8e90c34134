// The part of the build that needs Node: node bundle.mjs PYTHON_FOLDER OUT_FOLDER
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const [python, out] = process.argv.slice(2);

await build({
  entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css"],
  outdir: out,
  bundle: true,
  minify: true,
  format: "esm",
  external: ["node:*", "ws"],
  logLevel: "warning",
});
for (const name of [
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
]) {
  // Many hosts do not serve .mjs as JavaScript.
  copyFileSync(join("node_modules/pyodide", name), join(out, name.replace(".mjs", ".js")));
}

// Compiling at each visit would take longer than starting Python does.
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/python", python);
pyodide.runPython(`
from compileall import compile_dir
from py_compile import PycInvalidationMode as Mode
assert compile_dir("/python", quiet=1, invalidation_mode=Mode.UNCHECKED_HASH)
`);
