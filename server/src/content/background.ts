import { setImmediate } from "node:timers/promises";
import { siblingModule } from "../paths.ts";
import { Thread } from "../threads/rpc.ts";
import type { Preparation, prepare, Prepared } from "./prepare.ts";
import { errorAt, PackError } from "./problems.ts";

export { runAtOnce } from "./at-once.ts";

/** Well under a tick, so that a tick that falls due meanwhile is hardly late. */
const SLICE_MS = 3;

export async function prepareInWorker(preparation: Preparation): Promise<Prepared> {
  const thread = new Thread<{ prepare: typeof prepare }>(siblingModule(import.meta.url, "worker"));
  try {
    return await thread.call("prepare", preparation);
  } catch (error) {
    const place = { file: preparation.files[0]?.name ?? "", line: 1 };
    const problem = errorAt(place, `the pack could not be read: ${(error as Error).message}`);
    throw new PackError([problem], preparation.folder);
  } finally {
    void thread.stop();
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
