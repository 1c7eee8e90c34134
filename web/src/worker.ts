// Python runs here, so that the page lives on whatever the student's code does.
import { loadPyodide } from "pyodide";
import type { FromWorker, Request } from "./protocol";

const tell = (message: FromWorker) => postMessage(message);
const unpackInto = { extractDir: "/python" };
let hasHypothesis = false;

async function fetched(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const [python, kata] = await Promise.all([
    loadPyodide({
      indexURL: new URL(".", import.meta.url).href,
      env: { PYTHONHASHSEED: "0", PYTHONPATH: "/python/libraries" },
    }),
    fetched("kata.zip"),
  ]);
  python.unpackArchive(kata, "zip", unpackInto);
  python.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()");
  const heartbeat = (file: string, line: number) => tell({ alive: { file, line } });
  const session = python.pyimport("kata.browser.session").start("/python/workspace", heartbeat);
  return { python, session };
}

const started = start();

self.onmessage = async ({ data: request }: MessageEvent<Request>) => {
  try {
    const { python, session } = await started;
    if (!hasHypothesis && Object.values(request.files).join().includes("hypothesis")) {
      python.unpackArchive(await fetched("hypothesis.zip"), "zip", unpackInto);
      python.runPython("importlib.invalidate_caches(); import hypothesis.strategies");
      hasHypothesis = true;
    }
    tell({ reply: JSON.parse(session.answer(JSON.stringify(request))) });
  } catch (error) {
    tell({ error: String(error), isFatal: "pyodide_fatal_error" in Object(error) });
  }
};
