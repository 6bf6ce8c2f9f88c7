import { Context } from "../context.ts";
import { STAT } from "../stats/built-in.ts";

import type { Unit } from "../units/unit.ts";
import type { Handler, Hit } from "./hit.ts";

/** Gives a new unit the two handlers that need no buff. They are the oldest of their order. */
export function addBaseHandlers(unit: Unit): void {
  const { pack } = unit.battle;

  const crit: Handler = {
    order: pack.settings.order.get("crit")!,
    age: 0,
    scales: true,
    handle(hit) {
      const frozen = hit.buff?.source === unit ? hit.buff.sourceStats?.full : null;
      if (
        hit.skip.includes("crit") ||
        !unit.critDice.roll(frozen?.[STAT.critChance] ?? unit.stat(STAT.critChance))
      )
        return;
      hit.crit = true;
      hit.scale("multiply", frozen?.[STAT.critMultiplier] ?? unit.stat(STAT.critMultiplier), "crit");
    },
  };
  unit.outgoing.add(crit);
  unit.incoming.add({
    order: pack.settings.order.get("mitigation")!,
    age: 0,
    scales: true,
    handle: mitigate,
  });
}

function mitigate(hit: Hit): void {
  let school = hit.school;
  while (school && !school.mitigation) school = school.parent;
  if (!school) return;
  const ctx = new Context(hit.target.battle);
  // A formula that reads the attacker must still work on a hit that has none.
  ctx.source = hit.source ?? hit.target.battle.nobody;
  ctx.target = hit.target;
  ctx.event = hit;
  if (hit.buff?.source === hit.source) ctx.buff = hit.buff;
  const factor = school.mitigation!(ctx);
  if (factor !== 1) hit.scale("multiply", factor, "mitigation");
}
