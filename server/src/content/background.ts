import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { siblingModule } from "../paths.ts";
import type { Preparation, Prepared } from "./prepare.ts";
import { errorAt, PackError } from "./problems.ts";

/** Well under a tick, so that a tick that falls due meanwhile is hardly late. */
const SLICE_MS = 3;

export function prepareInWorker(preparation: Preparation): Promise<Prepared> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(siblingModule(import.meta.url, "worker"), { workerData: preparation });
    const fail = (cause: string): void => {
      const place = { file: preparation.files[0]?.name ?? "", line: 1 };
      reject(new PackError([errorAt(place, `the pack could not be read: ${cause}`)], preparation.folder));
    };
    worker.once("message", resolve);
    worker.once("error", (error) => fail(error.message));
    worker.once("exit", () => fail("its worker thread stopped"));
  });
}

export function runAtOnce<T>(work: Generator<void, T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Lets timers and sockets have the thread every few milliseconds. */
export async function runInSlices<T>(work: Generator<void, T>): Promise<T> {
  for (;;) {
    await setImmediate();
    const until = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < until);
  }
}
