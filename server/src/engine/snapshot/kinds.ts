// The classes that a snapshot holds. Every field is saved unless it is named here, so a new one cannot be forgotten.
import { Areas, Projectile, type ProjectileOptions, Zone, type ZoneOptions } from "../areas/index.ts";
import type { Battle } from "../battle.ts";
import { Budget } from "../budget.ts";
import { Buff } from "../buffs/buff.ts";
import { Diminishing } from "../buffs/diminishing.ts";
import { Context } from "../context.ts";
import { Hit } from "../damage/hit.ts";
import { LiveEffect } from "../effects/live-effect.ts";
import { GameEvent } from "../events/event.ts";
import { ActionState } from "../graphs/action-state.ts";
import { Defence } from "../graphs/defence.ts";
import { Offence } from "../graphs/offence.ts";
import { Cooldowns } from "../skills/cooldowns.ts";
import { Space } from "../space/space.ts";
import { Terrain } from "../space/terrain.ts";
import { Trail } from "../space/trail.ts";
import { StatSheet } from "../stats/sheet.ts";
import { Later } from "../steps/later.ts";
import { Dice } from "../support/dice.ts";
import { Random } from "../support/random.ts";
import { Schedule, Timer } from "../support/schedule.ts";
import { Homeward } from "../trees/leash.ts";
import { Memory } from "../trees/memory.ts";
import { Mind } from "../trees/mind.ts";
import { Sighting } from "../trees/sighting.ts";
import { Walker } from "../trees/walker.ts";
import { baseStatsOf, Form } from "../units/form.ts";
import { ThreatTable } from "../units/threat.ts";
import { Unit } from "../units/unit.ts";
import { Flow } from "../ways/flow.ts";
import { Layout } from "../ways/mesh.ts";
import { Ways } from "../ways/ways.ts";
import { SnapshotError } from "./format.ts";

interface Description<T> {
  /** It has an entry in `things`, so that saving a crowd that points at each other does not nest. */
  readonly thing?: true;
  /** Makes one to fill in. Without this, it is filled in where its owner's constructor has put it. */
  blank?(battle: Battle): T;
  /** Fields that are not saved, with spaces between: wiring, indexes, caches, and what no rule reads. */
  readonly derived?: string;
  /** Fields in which plain objects and lists keep their identity, as a plug-in may rely on. */
  readonly shared?: string;
  /** Runs before it is saved, and gives one more value to save. */
  save?(instance: T, battle: Battle): unknown;
  /** Runs once its own fields are back, with that value. The things that they point to may still be blank. */
  load?(instance: T, saved: never, battle: Battle): void;
}

export interface Kind extends Description<object> {
  readonly name: string;
  /** The fields that are saved of this instance, as of any other. */
  fieldsOf(instance: object): readonly string[];
  readonly sharedFields: ReadonlySet<string>;
}

type Class<T> = abstract new (...args: never[]) => T;

function kind<T extends object>(
  name: string,
  type: Class<T>,
  description: Description<T> = {},
): [object, Kind] {
  const derived = ["battle", ...(description.derived?.split(" ") ?? [])];
  let fields: readonly string[] | undefined;
  const fieldsOf = (instance: object): readonly string[] =>
    (fields ??= Object.keys(instance).filter((field) => !derived.includes(field)));
  const sharedFields = new Set(description.shared?.split(" "));
  return [type.prototype, { ...(description as Description<object>), name, fieldsOf, sharedFields }];
}

const RULES = { vars: {} } as never;
const SHOT = {
  x: 0.5,
  y: 0.5,
  direction: { x: 0.5, y: 0.5 },
  speed: 1,
  range: 0.5,
  radius: 0.5,
  quarry: null,
};
const GROUND = { x: 0.5, y: 0.5, facing: 0, kind: "zone", duration: 0, follows: null };

function describeAll(battleClass: Class<Battle>): [object, Kind][] {
  return [
    kind("Battle", battleClass, {
      thing: true,
      derived:
        "pack extended explain lastHit runLine observers effectsByType systems listeners watchers cascade budget states " +
        "unitsById reported stranger ticking settling",
      shared: "seats",
    }),
    kind("Unit", Unit, {
      thing: true,
      blank: (battle) => new Unit(battle, 0, new Form(battle.pack, battle.pack.plainUnit), {}),
      derived:
        "still blocked phase veiled gridKey gridIndex disc answering outgoing incoming outgoingHeals incomingHeals listeners watchers polledGuards instances",
      shared: "seat slots",
    }),
    kind("Buff", Buff, {
      thing: true,
      blank: ({ nobody, pack }) => new Buff(pack.buffs.list[0]!, nobody, 0, 0),
    }),
    kind("Effect", LiveEffect, {
      thing: true,
      blank: () => new LiveEffect(null as never, null as never, 0),
      derived: "owner hooks closure entries watcher guard",
      shared: "state",
    }),
    kind("Projectile", Projectile, {
      thing: true,
      blank: (battle) => new Projectile(battle.nobody, new Context(battle), RULES, SHOT as ProjectileOptions),
    }),
    kind("Zone", Zone, {
      thing: true,
      blank: (battle) => new Zone(battle.nobody, new Context(battle), RULES, GROUND as ZoneOptions),
    }),

    kind("Areas", Areas),
    kind("Budget", Budget, { blank: (battle) => new Budget(battle), derived: "scale" }),
    kind("Space", Space, { derived: "grid widestBody crowd sides" }),
    kind("Terrain", Terrain, { derived: "walls floor" }),
    kind("Ways", Ways),
    kind("Layout", Layout, { blank: () => new Layout(null, [], []), derived: "meshes" }),
    kind("Flow", Flow, { blank: () => new Flow(null as never, 0, SHOT, SHOT), derived: "flood" }),
    kind("Schedule", Schedule, {
      derived: "heap keys",
      save: (schedule) => schedule.timers,
      load: (schedule, timers: Timer[]) => timers.forEach((timer) => schedule.set(timer, timer.at)),
    }),
    kind("Timer", Timer, { blank: () => new Timer(0, null), derived: "slot" }),
    kind("Later", Later, { blank: (battle) => new Later(null as never, new Context(battle)) }),
    kind("Random", Random, { blank: () => new Random(0, "") }),
    kind("Dice", Dice, { blank: () => new Dice(new Random(0, ""), false) }),
    kind("Context", Context, { blank: (battle) => new Context(battle) }),
    kind("Event", GameEvent, { blank: () => new GameEvent(null, null) }),
    kind("Hit", Hit, {
      blank: ({ nobody }) => new Hit("damage", null, nobody, 0),
      derived: "trace formula scaling postponed",
    }),

    kind("Form", Form, {
      blank: ({ pack }) => new Form(pack, pack.plainUnit),
      // Only what differs from the template, so that an edited pack reaches the units that are there.
      derived: "bases",
      save({ template, bases }, { pack }) {
        const usual = baseStatsOf(pack, template);
        return bases.flatMap((value, index) => (value === usual[index] ? [] : [[index, value]]));
      },
      load(form, changes: [number, number][], { pack }) {
        form.bases = baseStatsOf(pack, form.template);
        for (const [index, value] of changes) form.bases[index] = value;
      },
    }),
    kind("Stats", StatSheet, { derived: "bases cached modifiers configs onChange" }),
    kind("Cooldowns", Cooldowns, { derived: "unit counting", save: (cooldowns) => cooldowns.catchUp() }),
    kind("Diminishing", Diminishing, { derived: "unit" }),
    kind("Threat", ThreatTable, { derived: "unit" }),
    kind("Trail", Trail, { blank: () => new Trail(0) }),
    kind("Action", ActionState, { derived: "unit body leeway" }),
    kind("Offence", Offence, { derived: "unit" }),
    kind("Defence", Defence, { derived: "unit evasion guard" }),
    kind("Mind", Mind, { derived: "unit marks slots objects reasons" }),
    kind("Walker", Walker, { derived: "unit" }),
    kind("Homeward", Homeward, { blank: ({ nobody }) => new Homeward(nobody) }),
    kind("Sighting", Sighting, { blank: () => new Sighting(false) }),
    kind("Memory", Memory, {
      blank: () => new Memory(null),
      derived: "reasons",
      shared: "objects",
      load({ fits, tree }) {
        if (!fits) throw new SnapshotError(`${tree!.place} has other nodes than it had in the snapshot`);
      },
    }),
  ];
}

export interface Kinds {
  readonly byPrototype: ReadonlyMap<object, Kind>;
  readonly byName: ReadonlyMap<string, Kind>;
}

let kinds: Kinds | undefined;

/** Built on first use, since these classes' modules import this one by way of `Battle`. */
export function kindsOf(battle: Battle): Kinds {
  if (kinds) return kinds;
  const all = describeAll(battle.constructor as Class<Battle>);
  return (kinds = { byPrototype: new Map(all), byName: new Map(all.map(([, one]) => [one.name, one])) });
}
