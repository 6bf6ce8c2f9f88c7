import type { ResultCode } from "../../../shared/codes.ts";
import type { Battle, Unit } from "../engine/index.ts";

/** What the console remembers about one battle. No rule reads it. */
interface Memory {
  result: ResultCode;
  /** Units that the console despawned, which formulas and casts may still name. */
  departed: Map<string, Unit>;
}

const memories = new WeakMap<Battle, Memory>();

export function memoryOf(battle: Battle): Memory {
  let memory = memories.get(battle);
  if (!memory) memories.set(battle, (memory = { result: "ok", departed: new Map() }));
  return memory;
}
