import {
  field,
  type Buff,
  type BuffConfig,
  type Context,
  type Formula,
  type Unit,
} from "../../engine/index.ts";

export const from = field
  .unit()
  .optional()
  .describe("Only the instance with this source. Any source by default.");

/** The instances of a buff on a unit that a step's `from` picks. */
export function instancesFrom(
  unit: Unit,
  config: BuffConfig,
  source: Formula<Unit | null> | undefined,
  ctx: Context,
): readonly Buff[] {
  const instances = unit.instancesOf(config);
  return source ? instances.filter((buff) => buff.source === source(ctx)) : instances;
}
