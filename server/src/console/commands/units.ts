import {
  type Battle,
  dealDamage,
  despawn,
  equip,
  heal,
  kill,
  revive,
  setResource,
  spawn,
  type StatConfig,
  unequip,
  type Unit,
} from "../../engine/index.ts";
import type { ResultCode } from "../../../../shared/codes.ts";
import { type ConsoleCommand, ConsoleError, defineCommand } from "../command.ts";
import { departedFrom } from "../memory.ts";
import { arg, coordinate } from "../parameters.ts";

const source = arg.unit({ departed: true });
const amount = arg.number({ min: 0 });

function settable({ pack }: Battle): string[] {
  return [...pack.stats.ids(), ...pack.resources.ids(), "hp", "mana"];
}

function set(unit: Unit, name: string, value: number): ResultCode {
  const stat = unit.battle.pack.stats.get(name);
  const resource = unit.battle.pack.resources.get(name);
  if (stat) unit.stats.setBase(stat.index, value);
  else if (resource && !unit.resources?.has(resource)) return "absent";
  else if (resource) setResource(unit, resource, value);
  else if (name === "mana") unit.setMana(value);
  else if (value <= 0 || !unit.alive) return kill(unit);
  else unit.setHp(value);
  return "ok";
}

export const unitCommands: ConsoleCommand[] = [
  defineCommand({
    name: "spawn",
    description: "Adds a unit, plain or from a template, on team 1 at 0, 0 unless told otherwise.",
    args: { name: arg.word("NAME"), template: arg.optional(arg.ref("units", "TEMPLATE")) },
    options: { team: arg.number({ min: 0, max: 255, whole: true }), x: coordinate("X"), y: coordinate("Y") },
    extras: { label: "STAT", names: settable },
    run(options, battle, { extras }) {
      const { name } = options;
      if (battle.named(name)) throw new ConsoleError(`there is already a unit named ${name}`);
      if (!/^[^@].{0,63}$/.test(name) || name === "result")
        throw new ConsoleError(`a unit cannot be named "${name}"`);
      const stats = [...extras].flatMap(([id, value]): [StatConfig, number][] => {
        const stat = battle.pack.stats.get(id);
        return stat ? [[stat, value]] : [];
      });
      const unit = spawn(battle, { ...options, stats });
      if (!unit) return "limit";
      departedFrom(battle).delete(name);
      for (const [id, value] of extras) if (!battle.pack.stats.get(id)) set(unit, id, value);
      return "ok";
    },
  }),
  defineCommand({
    name: "despawn",
    description: "Takes a unit out of the battle without a death.",
    args: { unit: arg.unit() },
    run({ unit }, battle) {
      if (unit.seat) throw new ConsoleError(`${unit.name} has a seat, so it cannot leave; kill it instead`);
      despawn(unit);
      departedFrom(battle).set(unit.name, unit);
    },
  }),
  defineCommand({
    name: "place",
    description: "Moves a unit to a point, or to the free ground nearest to it.",
    args: { unit: arg.unit(), x: coordinate("X"), y: coordinate("Y") },
    run: ({ unit, x, y }, battle) => battle.space.place(unit, x, y),
  }),
  defineCommand({
    name: "set",
    description: "Sets a stat's base, a resource, `hp` or `mana`. No event is raised, but 0 hp kills.",
    args: { unit: arg.unit(), stat: arg.choice("STAT", "stat", settable), value: arg.number() },
    run: ({ unit, stat, value }) => set(unit, stat, value),
  }),
  defineCommand({
    name: "damage",
    description: "Sends damage through the pipeline: physical, and from nobody, unless told otherwise.",
    args: { unit: arg.unit(), amount },
    options: { from: source, school: arg.ref("schools", "SCHOOL") },
    run: ({ unit, amount, from, school }) =>
      dealDamage(unit, amount, { source: from, school }) ? "ok" : "dead",
  }),
  defineCommand({
    name: "heal",
    description: "Sends healing through the pipeline.",
    args: { unit: arg.unit(), amount },
    options: { from: source },
    run: ({ unit, amount, from }) => (heal(unit, amount, { source: from }) ? "ok" : "dead"),
  }),
  defineCommand({
    name: "kill",
    description: "Kills a unit, skipping the damage pipeline.",
    args: { unit: arg.unit() },
    options: { from: source },
    run: ({ unit, from }) => kill(unit, from),
  }),
  defineCommand({
    name: "revive",
    description: "Brings a dead unit back with full hp.",
    args: { unit: arg.unit() },
    run: ({ unit }) => revive(unit),
  }),
  defineCommand({
    name: "equip",
    description: "Puts an item on, in place of whatever is in its slot.",
    args: { unit: arg.unit(), item: arg.ref("items", "ITEM") },
    options: { quality: amount },
    run: ({ unit, item, quality }) => equip(unit, item, quality),
  }),
  defineCommand({
    name: "unequip",
    description: "Takes an item off.",
    args: { unit: arg.unit(), item: arg.ref("items", "ITEM") },
    run: ({ unit, item }) => unequip(unit, item),
  }),
];
