import {
  defineEvent,
  defineState,
  type EventType,
  GameEvent,
  raise,
  regionsAt,
  type System,
  type Unit,
} from "../../engine/index.ts";

const crossing = (name: string, description: string): EventType =>
  defineEvent({ name, description, about: "target", fields: { region: "string" } });

export const entered = crossing("entered", "It came into a `region` of the arena, or appeared there.");
export const exited = crossing("exited", "It went out of a `region`, or died or left the battle in one.");

/** The regions that each unit was in at the last look. */
const lastSeen = defineState("fray.regions", () => new Map<Unit, readonly string[]>());

function tell(type: EventType, unit: Unit, regions: readonly string[], but: readonly string[]): void {
  for (const region of regions) {
    if (but.includes(region)) continue;
    raise(type, Object.assign(new GameEvent(unit, unit), { data: { region } }));
    unit.battle.settle();
  }
}

export const regionEvents: System = {
  name: "regions",
  needed: ({ features, registry }) =>
    [entered, exited].some((event) => features.has(event.name) && registry.events.get(event.name) === event),
  afterTick(battle) {
    const { arena } = battle.space;
    const seen = lastSeen(battle);
    if (seen.size === 0 && !arena?.regions.length) return;
    for (const unit of new Set([...seen.keys(), ...battle.units])) {
      const before = seen.get(unit) ?? [];
      const now =
        arena && unit.alive && !unit.template.prop ? regionsAt(arena, unit.body.x, unit.body.y) : [];
      if (now.length > 0) seen.set(unit, now);
      else seen.delete(unit);
      tell(exited, unit, before, now);
      tell(entered, unit, now, before);
    }
  },
};
