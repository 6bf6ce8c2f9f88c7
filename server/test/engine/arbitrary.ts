// Random packs and console lines, dense in the things that go wrong: loops, deaths and removals mid-cascade.

import fc from "fast-check";

const BUFFS = ["b0", "b1", "b2", "b3", "b4"];
const SKILLS = ["s0", "s1"];
export const NAMES = ["u0", "u1", "u2", "u3"];
const EVENTS = [
  "damaged",
  "dealtDamage",
  "healed",
  "died",
  "killed",
  "dodged",
  "summoned",
  "buffAdded",
  "buffRemoved",
  "cast",
  "revived",
];

export const one = (...values) => fc.constantFrom(...values);
const some = (arbitrary, maxLength) => fc.array(arbitrary, { maxLength });
/** A record in which only the first set of fields is always there. */
const shape = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const typed = (type, required = {}, optional = {}) =>
  shape({ type: fc.constant(type), ...required }, optional);

const buff = one(...BUFFS);
const time = one("1t", "3t", "500ms", "2s");
const amount = one(0, 7, 333.5, 5000, -20, "source.attack", "1 / source.defense", "source.maxHp - source.hp");
const inBuff = fc.oneof(amount, one("10 * stacks", "owner.speed * level", "vars.n"));
const holds = one(
  "owner.hp < 600",
  "stacks > 1",
  "owner.attack < 20",
  'can(owner, "move")',
  "distance(owner, source) < 2",
  "owner.shield == 0",
);

function steps(number, who) {
  const common = {
    to: fc.oneof(
      one(...who),
      shape({ of: one("enemies", "allies") }, { pick: one("random", "weakest"), count: one(1, 2) }),
    ),
  };
  return some(
    fc.oneof(
      typed("damage", { amount: number }, common),
      typed("heal", { amount: number }, common),
      typed("mana", { amount: number }, common),
      typed("applyBuff", { buff }, { ...common, stacks: one(1, 3), level: one(1, 2), for: one(0, "2t") }),
      typed("removeBuff", { buff }, common),
      typed("dispel", { tags: one("debuff", "control") }, common),
      typed("adjust", { buff, stacks: one(-1, 2) }, { ...common, remaining: one("-1s", "1s") }),
      typed("setVar", { buff, var: one("n"), add: number }, common),
      typed("cast", { skill: one(...SKILLS) }, common),
      typed("summon", { unit: one("minion") }, { for: time }),
      typed("revive", {}, { ...common, hp: number }),
      typed("kill", {}, common),
      typed("knockback", { distance: one(2) }, { ...common, over: one("4t") }),
      typed("delay", { for: time, do: one([{ type: "damage", amount: "source.attack" }]) }),
      typed(
        "projectile",
        { speed: one(3), do: one([{ type: "applyBuff", buff: "b0" }]) },
        { ...common, homing: fc.boolean() },
      ),
      typed(
        "zone",
        { radius: one(2), duration: time, every: one("2t"), do: one([{ type: "damage", amount: 0.7 }]) },
        { bound: fc.boolean() },
      ),
    ),
    3,
  );
}

const buffSteps = steps(inBuff, ["owner", "source"]);
const eventSteps = steps(fc.oneof(inBuff, one("event.amount")), ["owner", "event.source", "event.target"]);
const limited = { while: holds, charges: one(1, 3) };

const effect = fc.oneof(
  typed(
    "stat",
    { stat: one("attack", "speed", "defense", "maxMana", "tenacity"), add: inBuff },
    { multiply: one(0, 1.1), while: holds },
  ),
  typed("stat", { stat: one("maxHp") }, { add: one(-5000, 333.3, "owner.attack"), set: one(50) }).map(
    (e) => ({ increase: "13%", ...e }),
  ),
  typed(
    "periodic",
    { every: one("1t", "5t", "1s / stacks"), do: buffSteps },
    { partial: fc.boolean(), while: holds },
  ),
  typed(
    "trigger",
    { event: one(...EVENTS), do: eventSteps },
    { ...limited, of: one("anyone", "allies"), reentrant: fc.boolean(), chance: one("50%") },
  ),
  typed("trigger", { event: one("died", "damaged"), do: eventSteps }),
  typed("intercept", { event: one("damage", "heal"), do: eventSteps }, { ...limited, take: inBuff }),
  typed("shield", { amount: inBuff }, limited),
  typed("damageTaken", { multiply: inBuff }, limited),
  typed("dodge", { chance: one("50%") }, limited),
  typed("share", { portion: one("40%") }),
  typed("cheatDeath"),
  typed("breakOnDamage"),
  typed("control", { blocks: one("move", "cast") }, { while: holds }),
  typed("immunity", { buffs: one("debuff"), displacement: one(true) }, { while: holds }),
  typed("aura", { buff, radius: one(1, 9) }),
  typed("transform", { unit: one("minion") }, { while: holds }),
  typed("compel", { tree: one("idle"), team: one(true) }),
  typed("taunt"),
  typed("hidden"),
);

const buffDefinition = shape(
  { vars: fc.constant({ n: 1 }), effects: some(effect, 3) },
  {
    duration: time,
    tags: one("debuff"),
    maxStacks: one(3),
    perSource: fc.boolean(),
    refresh: one("keep", "extend", "pandemic", "independent"),
    keepOnDeath: fc.boolean(),
    endsWithSource: fc.boolean(),
    snapshot: fc.boolean(),
    diminishing: one("group"),
    exclusive: one("group"),
    onAdd: buffSteps,
    onRemove: buffSteps,
  },
);
const each = (ids, definition) => shape(Object.fromEntries(ids.map((id) => [id, definition])));

export const packs = shape({
  buffs: each(BUFFS, buffDefinition),
  skills: each(SKILLS, shape({ do: steps(amount, ["source", "target"]) }, { cooldown: time })),
  units: shape({ minion: shape({ stats: fc.constant({ maxHp: 30 }) }, { buffs: some(buff, 1) }) }),
  trees: fc.constant({ idle: { type: "wait", for: "1s" } }),
});

const name = one(...NAMES);
export const line = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((words) => words.join(" "));
const from = name.map((source) => `from=${source}`);

export const scripts = fc.array(
  fc.oneof(
    { weight: 8, arbitrary: line("buff", name, buff, from) },
    { weight: 4, arbitrary: line("damage", name, one(1, 250, 2000), from) },
    { weight: 3, arbitrary: line("wait", one("1t", "7t")) },
    line("heal", name, "300"),
    line("set", name, "hp", "1"),
    line("unbuff", name, buff),
    line("cast", name, one(...SKILLS), name),
    line("set", name, one("attack", "maxHp", "defense"), one(1, 77.7)),
    line(one("kill", "revive", "revive", "despawn"), name),
  ),
  { minLength: 10, maxLength: 40 },
);
