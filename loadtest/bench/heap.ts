import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** The bytes of heap that are really in use. */
export function liveHeap(): number {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  // The second pass frees what the first one's finalizers let go.
  collect();
  collect();
  return process.memoryUsage().heapUsed;
}
