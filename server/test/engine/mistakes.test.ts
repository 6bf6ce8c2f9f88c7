import { expect, test } from "vitest";
import { compilePack } from "../../src/engine/index.ts";
import { builtIns } from "../../src/mechanics/index.ts";

const problemsOf = (data) =>
  compilePack(data, builtIns).problems.map((p) => `${p.severity} ${p.path.join(".")}: ${p.message}`);
const effect = (written, buff = {}) => ({ buffs: { x: { duration: "1s", ...buff, effects: [written] } } });
const step = (written) => ({ skills: { x: { do: [written] } } });

test.each([
  [{ bufs: {} }, 'error bufs: unknown section "bufs"; did you mean "buffs"?'],
  [
    { buffs: { x: { duraton: "2s" } } },
    'error buffs.x.duraton: unknown field "duraton"; did you mean "duration"?',
  ],
  [{ buffs: { x: { duration: 5 } } }, "needs a unit: write 5s, 5ms or 5t"],
  [{ buffs: { x: { duration: "5" } } }, "needs a unit"],
  [{ buffs: { x: { duration: "5m" } } }, "may end only in %, s, ms or t"],
  [{ buffs: { x: { duration: "-1s" } } }, "cannot be negative"],
  [{ buffs: { x: { refresh: "extnd" } } }, 'did you mean "extend"?'],
  [{ buffs: { x: { maxStacks: 0 } } }, "whole number from 1"],
  [{ buffs: { x: { effects: {} } } }, "expected a list of effects"],
  [
    effect({ type: "sheild", amount: 1 }),
    'error buffs.x.effects.0.type: unknown effect "sheild"; did you mean "shield"?',
  ],
  [effect({ type: "stat", stat: "atack", add: 1 }), 'unknown stat "atack"; did you mean "attack"?'],
  [effect({ type: "stat", add: 1 }), 'missing field "stat"'],
  [effect({ type: "stat", stat: "attack", add: "event.amount" }), '"event" does not exist here'],
  [effect({ type: "stat", stat: "attack", add: "vars.pol" }, { vars: { pool: 0 } }), 'did you mean "pool"?'],
  [effect({ type: "stat", stat: "attack", add: "defense" }), 'did you mean "owner.defense"?'],
  [effect({ type: "stat", stat: "maxHp", add: "owner.hp" }), "may not read hp"],
  [
    effect({ type: "stat", stat: "attack", increase: 30 }),
    "warning buffs.x.effects.0.increase: an increase of 30 is 3000%",
  ],
  [
    effect({ type: "dodge", chance: 30 }),
    "error buffs.x.effects.0.chance: 30 is more than 100%; did you mean 30%?",
  ],
  [effect({ type: "control", blocks: ["mvoe"] }), 'did you mean "move"?'],
  [
    effect({ type: "control", blocks: ["move"] }, { duration: undefined }),
    "warning buffs.x: this controls its owner",
  ],
  [effect({ type: "trigger", event: "damagd", do: [] }), 'did you mean "damaged"?'],
  [
    effect({ type: "trigger", event: "dealtDamage", do: [{ type: "damage", amount: 1 }] }),
    "warning buffs.x.effects.0.do.0: with no `to`",
  ],
  [
    effect({ type: "periodic", every: "1s", do: [{ type: "heal", amount: 1, if: "reason" }] }),
    '"reason" does not exist here',
  ],
  [
    step({ type: "damage", amount: "stacks" }),
    '"stacks" does not exist here; there is owner, source, target',
  ],
  [step({ type: "damage", amount: "1 +" }), "Expected expression after +"],
  [step({ type: "damage", amount: "source" }), "expected a number, got a unit"],
  [step({ type: "damage", amount: "source.constructor" }), 'unknown stat "constructor"'],
  [step({ type: "damage", amount: "process.exit(1)" }), "only a function can be called"],
  [step({ type: "damage", amount: 'stacks(target, "nope")' }), 'unknown buff "nope"'],
  [step({ type: "damage", amount: 1, if: "target.hp = 1" }), "write == to compare"],
  [step({ type: "damage", amount: 1, to: { within: 3 } }), 'error skills.x.do.0.to.of: missing field "of"'],
  [step({ type: "setVar", var: "a", set: 1 }), "outside a buff"],
  [{ schools: { a: { parent: "b" }, b: { parent: "a" } } }, "its own ancestor"],
  [step({ type: "damage", amount: "1 / 0" }), "warning skills.x.do.0.amount: this is never a finite number"],
  [
    { units: { x: { stats: { attack: "1 / 0" } } } },
    "error units.x.stats.attack: this must be a finite number",
  ],
  [
    { units: { x: { stats: { critChance: 25 } } } },
    "warning units.x.stats.critChance: a critChance of 25 is 2500%",
  ],
  [
    effect({ type: "stat", stat: "tenacity", add: 30 }),
    "warning buffs.x.effects.0.add: a tenacity of 30 is 3000%",
  ],
  [{ units: { x: { stats: { maxHp: 0 } } } }, "warning units.x.stats.maxHp: maxHp is never below 1"],
  [
    { units: { x: { stats: { rage: 150 } } }, stats: { rage: { max: 100 } } },
    "warning units.x.stats.rage: rage is never above 100",
  ],
  [
    {
      encounters: { x: { arena: "pit", endless: true, spawns: [{ unit: "ogre", x: 100 }] } },
      arenas: { pit: { width: 30, height: 30 } },
      units: { ogre: {} },
    },
    "warning encounters.x.spawns.0: its centre is outside the arena",
  ],
  [{ stats: { hp: {} } }, 'error stats.hp: every unit already has "hp"'],
  [{ stats: { hidden: {} } }, 'warning stats.hidden: every unit already has "hidden"'],
  [{ settings: { order: { sheild: 1 } } }, 'did you mean "shield"?'],
])("%j says %s", (data, message) => {
  expect(problemsOf(data).join("\n")).toContain(message);
});

const WORDS = {
  buffs: {
    venom: { tags: ["poison"] },
    stun: { duration: "1s", effects: [{ type: "control", blocks: "move" }] },
  },
  skills: { bolt: { tags: ["spell"], do: [{ type: "damage", amount: 1, tags: ["splash"] }] } },
  units: { ogre: { tags: ["boss"] } },
  graphs: {
    g: { start: "idle", clips: { idle: { loop: true, tags: ["calm"], hit: { reach: 1, tags: ["melee"] } } } },
  },
  poses: { p: { conditions: { limp: { part: "legs", when: true } } } },
};
const asking = (is) => ({ onRemove: [{ type: "kill", if: is }] });
const hearing = (is) => ({ effects: [{ type: "trigger", event: "damaged", if: is, do: [] }] });

test.each([
  ["poison", (word) => ({ onAdd: [{ type: "dispel", tags: [word] }] })],
  ["control", (word) => ({ effects: [{ type: "immunity", buffs: word }] })],
  ...["spell", "splash", "melee", "poison"].map((tag) => [
    tag,
    (word) => hearing(`tagged(event, "${word}")`),
  ]),
  ["bolt", (word) => hearing(`event.skill == "${word}"`)],
  ["venom", (word) => hearing(`"${word}" != event.buff && event.buff != ""`)],
  ["magic", (word) => hearing(`event.school == "${word}"`)],
  ["expired", (word) => asking(`reason == "${word}"`)],
  ["boss", (word) => asking(`has(owner, "${word}")`)],
  ["ogre", (word) => asking(`owner.template == "${word}"`)],
  ["idle", (word) => asking(`owner.clip == "${word}"`)],
  ["calm", (word) => asking(`playing(owner, "${word}")`)],
  ["legs", (word) => asking(`pose(owner, "${word}") == ""`)],
  ["limp", (word) => asking(`pose(owner, "legs") == "${word}"`)],
])("a slip for the word %s gets a warning, and the word none", (word, buffWith) => {
  const problemsWith = (written) => problemsOf({ ...WORDS, buffs: { x: buffWith(written), ...WORDS.buffs } });
  expect(problemsWith(word)).toEqual([]);
  expect(problemsWith(`${word}x`)).toEqual([
    expect.stringMatching(`^warning buffs.x.*never matches: .* "${word}x"; did you mean "${word}"`),
  ]);
});

test("one mistake does not hide another, even in the same definition", () => {
  const problems = problemsOf({
    buffs: {
      a: {
        duration: 3,
        colour: "red",
        effects: [{ type: "periodic", evry: "1s", do: [{ type: "applyBuff", buff: "c" }] }],
      },
      b: { onAdd: [{ type: "heal", amount: "1 2" }] },
    },
  });
  expect(problems.map((line) => line.split(/[ :]/)[1]).sort()).toEqual([
    "buffs.a.colour",
    "buffs.a.duration",
    "buffs.a.effects.0.do.0.buff",
    "buffs.a.effects.0.every",
    "buffs.a.effects.0.evry",
    "buffs.b.onAdd.0.amount",
  ]);
});

test("nesting past the limit is refused", () => {
  let steps = [];
  for (let i = 0; i < 5000; i++) steps = [{ type: "delay", for: "1s", do: steps }];
  expect(problemsOf({ skills: { x: { do: steps } } })).toEqual([
    expect.stringContaining("nested more than 64 levels"),
  ]);
});

test("ids in any script, and those that objects inherit, are only ids", () => {
  const data = JSON.parse(
    '{"buffs":{"中毒":{},"constructor":{},"__proto__":{}},"units":{"u":{"buffs":["中毒","__proto__"]}}}',
  );
  const { pack } = compilePack(data, builtIns);
  expect(pack.units.get("u").buffs.map(({ id }) => id)).toEqual(["中毒", "__proto__"]);
  expect(pack.buffs.get("toString")).toBeUndefined();
});

const ALL = { of: "enemies" };
const HEAL = { type: "heal", amount: 1 };

test.each([
  [
    { type: "kill", if: "target.hp < 100", to: ALL },
    "do.0.if",
    "write `recipient` for each unit found, or write `aimed`",
  ],
  [{ type: "damage", amount: "target.maxHp", to: ALL }, "do.0.amount", "`recipient`"],
  [{ ...HEAL, chance: "target.critChance", to: ALL }, "do.0.chance", "`aimed`"],
  [
    { type: "delay", for: "1s", to: ALL, do: [{ ...HEAL, amount: "target.hp" }] },
    "do.0.do.0.amount",
    "`aimed`",
  ],
  [{ type: "each", in: ALL, if: "target.alive", do: [HEAL] }, "do.0.if", "move it into the search's `where`"],
])("target beside a search is an error: %j", (written, place, cure) => {
  const [problem, ...others] = problemsOf(step(written));
  expect(problem).toMatch(`error skills.x.${place}`);
  expect(problem).toMatch(cure);
  expect(others).toEqual([]);
});

test.each([
  { ...HEAL, to: { ...ALL, around: "target", where: "target.hp < 9" } },
  {
    type: "each",
    in: { ...ALL, around: "target" },
    do: [{ ...HEAL, if: "target.alive" }],
    else: [{ ...HEAL, to: "target" }],
  },
  { type: "projectile", speed: 9, to: ALL, do: [{ ...HEAL, amount: "target.hp" }] },
  { ...HEAL, if: "target.alive", to: "source" },
])("target is plain inside a search, and where steps have one of their own: %j", (written) => {
  expect(problemsOf(step(written))).toEqual([]);
});

test.each([
  [{ event: "died", do: [{ type: "applyBuff", buff: "x" }] }, 1],
  [{ event: "died", of: "allies", do: [{ type: "applyBuff", buff: "x", to: "event.target" }] }, 1],
  [{ event: "killed", do: [{ ...HEAL, to: "event.target" }] }, 1],
  [{ event: "died", of: "allies", do: [{ type: "applyBuff", buff: "x" }] }, 0],
  [{ event: "died", do: [{ type: "revive" }, { type: "applyBuff", buff: "x" }] }, 0],
  [{ event: "died", do: [{ type: "applyBuff", buff: "x", to: "event.source" }] }, 0],
])("a buff or a heal for the dead is warned of: %j", (trigger, warnings) => {
  const problems = problemsOf(effect({ type: "trigger", ...trigger }));
  expect(problems).toEqual(Array(warnings).fill(expect.stringMatching(/^warning .* is dead by now/)));
});

test("a control with no duration is warned of only if something may leave it on for good", () => {
  const held = (buff, ...applications) =>
    problemsOf({
      buffs: { held: { ...buff, effects: [{ type: "control", blocks: "move" }] } },
      skills: { x: { do: applications.map((fields) => ({ type: "applyBuff", buff: "held", ...fields })) } },
    }).length;
  expect(held({ endsWithSource: true }, {})).toBe(0);
  expect(held({}, { for: "1s" }, { for: "2s" })).toBe(0);
  expect(held({}, { for: "1s" }, {})).toBe(1);
});
