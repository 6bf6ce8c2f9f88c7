import { constants, getPriority, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { type Preparation, prepare } from "./prepare.ts";

// Where cores are scarce, ticks must come first. Only on Linux does this leave the other threads alone.
if (process.platform === "linux")
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

parentPort?.postMessage(await prepare(workerData as Preparation));
