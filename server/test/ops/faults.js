// Loaded into a node before Fray. On SIGUSR2 it causes the fault that FAULT names.
import { isMainThread } from "node:worker_threads";

let hog;
const faults = {
  rejection: () => void Promise.reject(new Error("a stray rejection")),
  exception() {
    throw new Error("a stray exception");
  },
  /** Holds the thread for most of the time, until the next signal. */
  busy() {
    hog = hog
      ? clearInterval(hog)
      : setInterval(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100), 110);
  },
};

if (isMainThread) process.on("SIGUSR2", faults[process.env.FAULT]);
