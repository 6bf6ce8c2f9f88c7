// Loaded into each server that is measured. It sits idle until the benchmark asks it something.

import { writeSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { isMainThread } from "node:worker_threads";
import { liveHeap } from "../heap.ts";

const CLOSING_MS = 3000;

const session = new Session();
const stalls = monitorEventLoopDelay({ resolution: 1 });

const ANSWERS = {
  /** Of the whole process, worker threads and garbage collection included. */
  cpuMs(): number {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  heap: liveHeap,
  /** A node that drains exits as soon as it is empty. This holds it until its last rooms have closed, and logs its heap. */
  logHeapAtExit(): null {
    const { exit } = process;
    process.exit = ((code?: number) =>
      setTimeout(() => {
        writeSync(2, `${JSON.stringify({ heapAtExit: liveHeap() })}\n`);
        exit(code);
      }, CLOSING_MS)) as never;
    return null;
  },
  /** Bytes of the whole process: now, and the most that it has ever had. */
  resident: (): number => process.memoryUsage.rss(),
  peakResident: (): number => process.resourceUsage().maxRSS * 1024,
  /** The longest that the thread has been held since this was last asked, in milliseconds. */
  longestStall(): number {
    const longest = stalls.max / 1e6;
    stalls.reset();
    stalls.enable();
    return longest;
  },
  async startProfile(): Promise<null> {
    session.connect();
    await session.post("Profiler.enable");
    await session.post("Profiler.setSamplingInterval", { interval: 250 });
    await session.post("Profiler.start");
    return null;
  },
  async stopProfile(): Promise<import("node:inspector").Profiler.Profile> {
    const { profile } = await session.post("Profiler.stop");
    session.disconnect();
    return profile;
  },
};

export type Probe = typeof ANSWERS;

if (isMainThread) {
  process.on("message", async (question: keyof Probe) =>
    process.send!({ answer: await ANSWERS[question]() }),
  );
  process.on("disconnect", () => process.kill(process.pid, "SIGINT"));
}
