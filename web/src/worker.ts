// Python runs here, so that the page lives on whatever the student's code does.
import { loadPyodide } from "pyodide";
import type { FromWorker, Request } from "./protocol";

const MOST_MEMORY = 500 * 2 ** 20;
const tell = (message: FromWorker) => postMessage(message);
const unpackInto = { extractDir: "/python" };
let [hasStarted, hasHypothesis] = [false, false];
let memory: WebAssembly.Memory | undefined;

async function fetched(name: string): Promise<Response> {
  const response = await fetch(name).catch(() => undefined);
  if (!response?.ok) throw new Error(`${name}: ${response?.status ?? "the host did not answer"}`);
  return response;
}

// Many hosts serve .wasm as plain bytes, which a browser refuses. Pyodide would then wait for ever.
const instantiate = WebAssembly.instantiateStreaming;
const refused = new Promise<never>((_, reject) => {
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const { ok, status, body } = await source;
      if (!ok) throw new Error(`pyodide.asm.wasm: ${status}`);
      const typed = new Response(body, { headers: { "Content-Type": "application/wasm" } });
      const made = await instantiate(typed, imports);
      memory = (made.instance.exports.memory ?? imports?.env?.memory) as WebAssembly.Memory;
      return made;
    } catch (error) {
      reject(error);
      throw error;
    }
  };
});

async function start() {
  const indexURL = new URL(".", import.meta.url).href;
  const env = { PYTHONHASHSEED: "0", PYTHONPATH: "/python/libraries" };
  const [python, kata] = await Promise.all([
    import(`${indexURL}pyodide.asm.js`).then((asm) =>
      loadPyodide({ indexURL, env, createPyodideModule: asm.default }),
    ),
    fetched("kata.zip").then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(kata, "zip", unpackInto);
  python.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()");
  const heartbeat = (file: string, line: number) => tell({ alive: { file, line } });
  const session = python.pyimport("kata.browser.session").start("/python/workspace", heartbeat);
  hasStarted = true;
  return { python, session };
}

const started = Promise.race([start(), refused]);
// It may fail before the first request comes, whose answer then says so.
started.catch(() => {});

self.onmessage = async ({ data: request }: MessageEvent<Request>) => {
  const isBloated = () => (memory?.buffer.byteLength ?? 0) > MOST_MEMORY;
  try {
    const { python, session } = await started;
    if (!hasHypothesis && Object.values(request.files).join().includes("hypothesis")) {
      python.unpackArchive(
        await (await fetched("hypothesis.zip")).arrayBuffer(),
        "zip",
        unpackInto,
      );
      python.runPython("importlib.invalidate_caches(); import hypothesis.strategies");
      hasHypothesis = true;
    }
    tell({ reply: JSON.parse(session.answer(JSON.stringify(request))), isBloated: isBloated() });
  } catch (error) {
    const isFatal = isBloated() || "pyodide_fatal_error" in Object(error);
    tell({ error: String(error), hasStarted, isFatal });
  }
};
