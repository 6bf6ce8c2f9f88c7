import { constants, getPriority, setPriority } from "node:os";

/** For a worker thread: where cores are scarce, live ticks must come first. */
export function yieldCores(): void {
  // Only on Linux does this leave the other threads alone.
  if (process.platform === "linux")
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
