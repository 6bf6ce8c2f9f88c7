import {
  type Behavior,
  GATE_CODES,
  type ResultCode,
  type Mind,
  type NodeSite,
  RUNNING,
  SUCCESS,
} from "../../engine/index.ts";

/**
 * A leaf that asks the gate for something on entry, and then runs for as long as the move that it began.
 * Halting it leaves the clip playing: a player cannot take a move back either. `done` means that there is no move.
 */
export function playing(node: NodeSite, begin: (mind: Mind) => ResultCode | "done"): Behavior {
  const move = node.slot();
  return (mind, entering) => {
    const { action, battle } = mind.unit;
    if (entering) {
      const code = begin(mind);
      if (code !== "ok" && code !== "done") return node.fail(mind, REFUSALS.get(code) ?? code);
      mind.slots[move] = action.move;
      battle.settle();
      if (code === "done") return SUCCESS;
    }
    if (action.move === mind.slots[move]) return RUNNING;
    return action.completed === mind.slots[move] ? SUCCESS : node.fail(mind, "it was interrupted");
  };
}

const REFUSALS = new Map(GATE_CODES.map((code): [string, string] => [code, `the gate answered ${code}`]));
