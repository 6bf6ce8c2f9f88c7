import type { Linker } from "../pack/linker.ts";
import type { Pack } from "../pack/pack.ts";
import type { BuffConfig } from "./config.ts";

/** By pack and buff: whether every place that applies it also sees to its end. */
const bounded = new WeakMap<Pack, Map<BuffConfig, boolean>>();

/** Notes a place that applies a buff, and whether it bounds its time, as `for` and an aura do. */
export function noteApplication(buff: BuffConfig, bounds: boolean, { pack }: Linker): void {
  const buffs = bounded.get(pack) ?? new Map<BuffConfig, boolean>();
  bounded.set(pack, buffs.set(buff, bounds && buffs.get(buff) !== false));
}

/** Whether the pack applies this buff, and bounds its time wherever it does. Known once all is linked. */
export function isAlwaysBounded(buff: BuffConfig | undefined, { pack }: Linker): boolean {
  return buff !== undefined && bounded.get(pack)?.get(buff) === true;
}
