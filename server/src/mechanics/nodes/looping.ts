import { type Behavior, type NodeSite, RUNNING, type Status } from "../../engine/index.ts";

/** Runs the only child again, on the next tick, each time it ends in `again`, up to `times` runs. */
export function looping(node: NodeSite, again: Status, times = Infinity): Behavior {
  const child = node.children[0]!;
  const runs = node.slot();
  return (mind, entering) => {
    if (entering) mind.slots[runs] = 0;
    const status = child.tick(mind);
    return status === again && ++mind.slots[runs]! < times ? RUNNING : status;
  };
}
