// Every variable that a pack's check accepts in a field must have a value there.
import { expect, test } from "vitest";
import { Session } from "../../src/console/index.ts";
import {
  compilePack,
  defineFunction,
  effectSchema,
  nodeSchema,
  stepSchema,
  z,
} from "../../src/engine/index.ts";
import { builtIns } from "../../src/mechanics/index.ts";

/** How to read each local variable so that a missing value shows as NaN, or throws. */
const READINGS = {
  owner: "owner.maxHp",
  source: "source.maxHp",
  target: "target.maxHp",
  recipient: "recipient.maxHp",
  aimed: "aimed.maxHp",
  outer: "outer.maxHp",
  stacks: "1 / stacks",
  level: "1 / level",
  event: "event.target.maxHp",
  reason: '1 / (reason != "")',
  found: "found",
  area: "area.x",
  other: "other.maxHp",
  jump: "jump",
  index: "index",
  vars: "1 / vars.first",
  ...Object.fromEntries(
    ["stick", "grounded", "falling", "connected", "wasHit", "wasBlocked", "hitDamage"].map((name) => [
      name,
      name,
    ]),
  ),
};

let seen = [];
const probe = {
  name: "probe",
  functions: [
    defineFunction({
      name: "probe",
      description: "Notes a value, and gives 1.",
      parameters: ["number"],
      returns: "number",
      compile:
        ([value]) =>
        (ctx) => (seen.push(value(ctx)), 1),
    }),
  ],
};
const { registry } = compilePack({}, [...builtIns, probe]).pack;

/** The paths of a schema's formula fields, those inside its objects included. */
function formulaFields(schema) {
  const walk = (json, path) => {
    if (["number", "chance", "duration", "condition"].includes(json.kind)) return [path];
    const fields = Object.entries(json.properties ?? {}).flatMap(([key, inner]) =>
      walk(inner, [...path, key]),
    );
    return typeof json.additionalProperties === "object"
      ? [...fields, ...walk(json.additionalProperties, [...path, "*"])]
      : fields;
  };
  return walk(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), []);
}

const HURT = [{ type: "damage", amount: 1 }];
/** The least that each type needs to run. */
const NEEDS = {
  effects: {
    aura: { buff: "other", radius: 9 },
    grantSkill: { skill: "zap" },
    compel: { tree: "still" },
    control: { blocks: "move" },
    ...Object.fromEntries(
      ["damageDealt", "damageTaken", "healingDealt", "healingTaken"].map((type) => [type, { add: 1 }]),
    ),
    history: { for: "1s" },
    perDistance: { every: 1, do: HURT },
    slowTime: { rate: 0.5 },
    immunity: { damage: "all" },
    intercept: { event: "damage" },
    periodic: { every: "1t", do: HURT },
    share: { portion: 0.5 },
    shield: { amount: 5 },
    stat: { stat: "attack", add: 1 },
    transform: { unit: "form" },
    trigger: { event: "damaged", do: HURT },
  },
  steps: {
    adjust: { buff: "other", stacks: 1, skill: "zap", charges: 1 },
    applyBuff: { buff: "other" },
    cast: { skill: "zap" },
    chain: { jumps: 1, within: 5, do: HURT },
    ...Object.fromEntries(["damage", "heal", "mana", "threat"].map((type) => [type, { amount: 1 }])),
    delay: { for: "1t", do: HURT },
    announce: { word: "w" },
    become: { unit: "form" },
    copyBuffs: { from: "source" },
    eachArea: { of: "anyone", do: HURT },
    endArea: { area: 'nearestArea(source, "fumes")' },
    turnShot: { area: 'nearestArea(source, "dart")' },
    freeze: { for: "1t" },
    offer: { options: "other" },
    play: { clip: "move" },
    resource: { resource: "subject" },
    setHp: { hp: 5 },
    setTeam: { team: 2 },
    setWall: { name: "gate", open: true },
    each: { in: { of: "anyone" }, do: HURT },
    knockback: { distance: 1 },
    projectile: { speed: 9 },
    repeat: { times: 2, do: HURT },
    remember: { key: "k" },
    removeBuff: { buff: "other" },
    setVar: { buff: "other", var: "first" },
    summon: { unit: "form" },
    telegraph: { radius: 3, delay: "1t", do: HURT },
    teleport: { at: "source" },
    zone: { radius: 3, duration: "1s", do: HURT },
  },
  nodes: {
    cast: { skill: "zap" },
    condition: { is: true },
    interact: { with: "target" },

    ...Object.fromEntries(
      ["parallel", "random", "selector", "sequence"].map((type) => [
        type,
        { children: [{ type: "wait", for: 0 }] },
      ]),
    ),
    invert: { child: { type: "condition", is: false } },
    repeat: { child: { type: "wait", for: 0 }, times: 1 },
    retry: { child: { type: "wait", for: 0 } },

    chase: { within: 0.5 },
    lookAround: { for: "1s" },
    flee: { distance: 2 },
    timeout: { child: { type: "wait", for: 0 }, after: "1s" },
    wait: { for: 0 },
    steps: { do: HURT },
    subtree: { tree: "brief" },
    patrol: { path: [[0, 0]] },
    play: { clip: "move" },
    press: { button: "attack" },
  },
};

function basePack() {
  return {
    arenas: {
      yard: {
        width: 30,
        height: 30,
        walls: [{ name: "gate", x: 9, y: 9, width: 1, height: 1 }],
        pillars: [{ x: -4, y: 0, radius: 1 }],
      },
    },
    schools: { physical: {} },
    encounters: { any: { endless: true, teamVars: { first: 0 } } },
    resources: { subject: { start: 50, regen: 1 } },
    buffs: { subject: { vars: { first: 1 }, duration: "1s" }, other: { vars: { first: 1 } } },
    skills: {
      zap: { do: HURT, cooldown: "1t" },
      subject: { aim: "unit", cost: { subject: 1 }, cooldown: "1s", group: "g", do: [] },
      move: { aim: "unit", clip: "move" },
      drain: { do: [{ type: "adjust", skill: "subject", charges: -1, to: "source" }] },
      fumes: {
        do: [
          { type: "zone", tags: "fumes", radius: 2, duration: "9s", at: "target" },
          { type: "projectile", tags: "dart", speed: 1, angle: 180 },
        ],
      },
    },
    graphs: {
      subject: {
        start: "idle",
        clips: { idle: { loop: true }, move: { length: "3t", next: "idle", hit: { reach: 3 } } },
      },
    },
    poses: { subject: { conditions: { mood: { part: "face", when: true } } } },
    trees: {
      still: { type: "wait", for: "9s" },
      brief: { type: "wait", for: 0 },
      subject: { type: "wait", for: "9s" },
    },
    units: {
      form: { interact: { do: [] } },
      subject: {
        graph: "subject",
        poses: "subject",
        tree: "subject",
        resources: "subject",
        stats: { maxMana: 99 },
      },
    },
  };
}

/** Gives everything in the pack its turn. */
const SCRIPT = `arena yard
  spawn a subject
  spawn b form team=2 x=1
  spawn c team=2 x=2
  buff a other from=b
  buff b other from=a
  cast b fumes a
  wait 2t
  cast a drain
  wait 1s
  cast a subject b
  cast a move b
  buff a subject from=b
  buff a subject from=b
  cast b zap a
  wait 9t
  damage a 9 from=b
  damage b 9 from=a
  heal a 9 from=a
  place a 0 0.5
  wait 1t
  unbuff a subject
  wait 3t
  buff a subject from=b
  damage a 999 from=b
  wait 2s`.split("\n");

function put(definition, path, value) {
  const [key, ...rest] = path;
  const name = key === "*" ? (Object.keys(definition).at(-1) ?? "first") : key;
  return { ...definition, [name]: rest.length > 0 ? put(definition[name] ?? {}, rest, value) : value };
}

const typed = (kind, schemaOf) =>
  [...registry[kind].values()].flatMap((type) =>
    formulaFields(schemaOf(type)).map((path) => ({
      name: `${type.type}.${path.join(".")}`,
      make: (formula) => put({ type: type.type, ...NEEDS[kind][type.type] }, path, formula),
    })),
  );

/** Everywhere that steps can stand. */
const STEP_HOSTS = {
  skill: (pack, steps) => (pack.skills.subject.do = steps),
  onAdd: (pack, steps) => (pack.buffs.subject.onAdd = steps),
  onRemove: (pack, steps) => (pack.buffs.subject.onRemove = steps),
  periodic: (pack, steps) => (pack.buffs.subject.effects = [{ type: "periodic", every: "5t", do: steps }]),
  trigger: (pack, steps) => (pack.buffs.subject.effects = [{ type: "trigger", event: "damaged", do: steps }]),
  intercept: (pack, steps) =>
    (pack.buffs.subject.effects = [{ type: "intercept", event: "damage", do: steps }]),
  hit: (pack, steps) => (pack.graphs.subject.clips.move.hit.do = steps),
  finish: (pack, steps) => (pack.graphs.subject.clips.move.finish = steps),
  tree: (pack, steps) =>
    (pack.trees.subject = { type: "target", child: { type: "steps", once: true, do: steps } }),
};
const WRAPPERS = {
  search: (step) => ({ ...step, to: { of: "enemies" } }),
  each: (step) => ({ ...NEEDS.steps.each, type: "each", do: [step] }),
  chain: (step) => ({ ...NEEDS.steps.chain, type: "chain", do: [step] }),
  delay: (step) => ({ type: "delay", for: "1t", do: [step] }),
  zone: (step) => ({ type: "zone", affects: "anyone", radius: 5, duration: "2t", every: "1t", do: [step] }),
};

const heal = (amount) => ({ type: "heal", amount });
const PLACES = [
  ...["buffs", "skills", "graphs", "poses", "schools", "resources"].flatMap((section) =>
    formulaFields(registry.sections.get(section).schema).map((path) => ({
      name: `${section}.${path.join(".")}`,
      write(pack, formula) {
        const id = section === "schools" ? "physical" : "subject";
        if (section === "buffs") Object.assign(pack.buffs.subject, { refresh: "extend", exclusive: "g" });
        const definition = pack[section][id];
        const second = path[0] === "vars" ? { ...definition, vars: { first: 1, second: 1 } } : definition;
        pack[section][id] = put(second, path, formula);
        if (section === "buffs") pack.buffs.other.exclusive = "g";
      },
    })),
  ),
  ...typed("effects", effectSchema).map(({ name, make }) => ({
    name: `effect ${name}`,
    write: (pack, formula) => (pack.buffs.subject.effects = [make(formula)]),
  })),
  ...typed("steps", stepSchema).map(({ name, make }) => ({
    name: `step ${name}`,
    write(pack, formula) {
      const step = make(formula);
      if (step.type === "setVar" && step.team) delete step.buff;
      if (step.orbit) step.orbit = { distance: 1, ...step.orbit };
      // These take exactly one of `add` and `set`.
      const needsOne =
        ["remember", "setVar", "resource"].includes(step.type) && !step.add && !step.amount && !step.set;
      pack.skills.subject.do = [needsOne ? { ...step, set: 1 } : step];
    },
  })),
  ...typed("nodes", nodeSchema).map(({ name, make }) => ({
    name: `node ${name}`,
    write: (pack, formula) => {
      // `scan` is for while it has nobody, and the rest for once it has someone.
      const node = make(formula);
      pack.trees.subject = { type: "target", child: node.scan ? { ...node, of: "allies" } : node };
    },
  })),
  ...Object.entries(STEP_HOSTS).flatMap(([host, place]) =>
    Object.entries({ alone: (step) => step, ...WRAPPERS }).map(([wrapper, wrap]) => ({
      name: `a step in ${host}, ${wrapper}`,
      write: (pack, formula) => place(pack, [wrap(heal(formula))]),
    })),
  ),
];

test("every local variable has a reading here", () => {
  const local = [...registry.variables.values()].filter(({ local }) => local).map(({ name }) => name);
  expect(Object.keys(READINGS).toSorted()).toEqual(local.toSorted());
});

test.for(PLACES)("$name", ({ write }) => {
  const link = (readings) => {
    const data = basePack();
    write(data, `probe(${readings.map((reading) => `(${reading})`).join(" + ")})`);
    return compilePack(data, [...builtIns, probe]);
  };
  // Only the first name that does not exist is reported, so they are dropped one by one.
  const readings = { ...READINGS };
  let linked = link(Object.values(readings));
  while (!linked.pack) {
    const { message } = linked.problems.find(({ severity }) => severity === "error");
    const refused = /["`](\w+)["`] (does not exist here|is ambiguous)/.exec(message)?.[1];
    expect(readings, message).toHaveProperty(refused ?? "a refused name");
    delete readings[refused];
    linked = link(Object.values(readings));
  }
  seen = [];
  const session = new Session(linked.pack);
  for (const line of SCRIPT) session.run(line);
  expect(seen.length, "the field was never worked out").toBeGreaterThan(0);
  expect(seen.filter((value) => !Number.isFinite(value))).toEqual([]);
});
