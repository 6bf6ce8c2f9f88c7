import { type Battle, isFree, type Unit } from "../../src/engine/index.ts";

/** A unit is stuck when it has pushed its stick for this many ticks, free to move, and got nowhere. */
const STUCK_TICKS = 30;
const STUCK_METRES = 0.3;

/** Gives what to call after each tick, which adds to `faults` any unit that is stuck or in a wall. */
export function watchFeet(battle: Battle, faults: Set<string>) {
  const pushes = new Map<Unit, { since: number; x: number; y: number }>();
  return () => {
    for (const unit of battle.units) {
      const { body, action, template } = unit;
      const { x, y } = body;
      if (!isFree(battle.space.arena, x, y, template.radius)) faults.add(`${template.id} left free ground`);
      const pushing = unit.can("move") && action.stick > 0.2 && (action.clip?.move ?? 1) >= 1;
      const push = pushes.get(unit);
      if (!pushing || !push || Math.hypot(x - push.x, y - push.y) > STUCK_METRES) {
        pushes.set(unit, { since: battle.tick, x, y });
      } else if (battle.tick - push.since > STUCK_TICKS)
        faults.add(`${template.id} was stuck at ${push.x}, ${push.y}`);
    }
  };
}
