import type { Pack } from "../engine/index.ts";

/** Lines that put a `caster` and a `dummy` on an empty battle, from the pack's templates of those names if it has them. */
export function trainingLines(pack: Pack): string[] {
  return [
    `spawn caster ${pack.units.get("caster") ? "caster" : "attack=100 maxMana=1000"}`,
    `spawn dummy ${pack.units.get("dummy") ? "dummy" : "maxHp=10000"} team=2 x=1.5`,
  ];
}
