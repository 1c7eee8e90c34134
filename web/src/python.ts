// Asking the worker. One that goes quiet is ended, and a new one is told where that was.
import type { FromWorker, Place, Reply, Request } from "./protocol";

const SECONDS = 10;
const NOWHERE: Place = { file: "", line: 0 };

let worker: Worker | undefined;
let stopAsking = () => {};

let onStarted = () => {};
/** The student's code has begun to run. */
export const hasStarted = new Promise<void>((resolve) => {
  onStarted = resolve;
});

export function stopPython(): void {
  stopAsking();
}

function cannotStart(cause: string): string {
  return `Python could not start (${cause}). You can still type, and Download. Run tries again.`;
}

export function startPython(): Worker {
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => {
      worker = undefined;
    };
  }
  return worker;
}

/** Ask one thing at a time. */
export function ask(request: Request): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const asked = startPython();
    let [place, quietFor] = [NOWHERE, Number.NEGATIVE_INFINITY];
    // Ticks, not the clock: a laptop that slept has not hung. Nor has one that is still loading.
    const ticking = setInterval(() => ++quietFor >= SECONDS && askAnother(SECONDS), 1000);

    function finish(): void {
      clearInterval(ticking);
      stopAsking = () => {};
    }

    function end(): void {
      finish();
      asked.terminate();
      worker = undefined;
    }

    function askAnother(seconds: number): void {
      end();
      resolve(ask({ ...request, stopped: { ...place, seconds } }));
    }

    function fail(why: string): void {
      end();
      reject(new Error(why));
    }

    stopAsking = () => {
      fail("You stopped that run. Your work is as it was.");
      startPython();
    };
    asked.onerror = (event) => fail(cannotStart(event.message ?? "worker.js did not load"));
    asked.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("alive" in data) {
        [place, quietFor] = [data.alive, 0];
        onStarted();
      } else if ("reply" in data) {
        finish();
        // Python never gives memory back.
        if (data.isBloated) end();
        startPython();
        resolve(data.reply);
      } else if (!data.hasStarted) {
        fail(cannotStart(data.error));
      } else if (data.isFatal && !request.stopped) {
        askAnother(0);
      } else {
        fail(`The kata failed, not your code. Try again, or reload the page. ${data.error}`);
      }
    };
    asked.postMessage(request);
  });
}
