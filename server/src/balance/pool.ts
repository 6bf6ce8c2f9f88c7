import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Pack } from "../engine/index.ts";
import { siblingModule } from "../paths.ts";
import { Thread } from "../threads/rpc.ts";
import { type Plan, type Run, runBattle } from "./run.ts";

export interface Job {
  /** Where each thread loads the pack from, and the hash that it must find. */
  path: string;
  hash: string;
  plan: Plan;
  /** The next run that nobody has claimed, shared by all threads. */
  next: Int32Array;
}

export interface Pool {
  finished(index: number, run: Run): void;
}

export interface PoolWorker {
  /** Plays runs until none is left to claim. */
  play(job: Job): Promise<void>;
}

export function claimRun({ next, plan }: Job): number | undefined {
  const index = Atomics.add(next, 0, 1);
  return index < plan.runs ? index : undefined;
}

/**
 * Plays a plan on this thread and `threads - 1` others, and gives the runs in order whoever played them. This
 * thread starts at once, so a short plan does not wait for the others to load.
 */
export async function* playRuns(pack: Pack, task: Omit<Job, "next">, threads: number): AsyncGenerator<Run> {
  const job: Job = { ...task, next: new Int32Array(new SharedArrayBuffer(4)) };
  const { runs } = job.plan;
  const finished = new Map<number, Run>();
  const news = new EventTarget();
  let failure: Error | undefined;

  const offers: Pool = {
    finished(index, run) {
      finished.set(index, run);
      news.dispatchEvent(new Event("news"));
    },
  };
  const workers = Array.from({ length: Math.min(threads, runs) - 1 }, () => {
    const worker = new Thread<PoolWorker>(siblingModule(import.meta.url, "worker"), { offers });
    worker.call("play", job).catch((error: Error) => {
      failure ??= error;
      news.dispatchEvent(new Event("news"));
    });
    return worker;
  });

  try {
    for (let wanted = 0; wanted < runs; wanted++) {
      while (!finished.has(wanted)) {
        if (failure) throw failure;
        const index = claimRun(job);
        if (index !== undefined) finished.set(index, runBattle(pack, job.plan, index));
        await (index === undefined ? once(news, "news") : nextTurn());
      }
      yield finished.get(wanted)!;
      finished.delete(wanted);
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
  }
}
