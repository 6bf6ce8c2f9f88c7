// A plug-in's mechanic is one file: it can keep state and answer the engine's questions, and it is saved.
import { expect, test } from "vitest";
import { runScenario } from "../../src/content/index.ts";
import {
  Battle,
  defineEffect,
  defineProperty,
  defineSlot,
  defineState,
  defineStep,
  field,
  listed,
  runLater,
} from "../../src/engine/index.ts";
import { packFromYaml, sessionOf, testScenariosIn } from "../support/packs.ts";

const effect = (type, definition) => defineEffect({ type, description: "", fields: {}, ...definition });
const step = (type, run, fields = {}) => defineStep({ type, description: "", fields, run });

const scars = defineSlot("scars", 0);
const tally = defineState("tally", (battle) => ({ since: battle.tick, count: 0 }));
const pairs = defineState("pairs", () => {
  const shared = { count: 0 };
  return { shared, again: [shared] };
});
const odd = defineState("odd", () => ({ value: null }));

const plugin = {
  name: "test",
  effects: [
    effect("sealed", { hooks: () => ({ refusesCast: ({ tags }) => tags.includes("fire") }) }),
    effect("stoic", { hooks: () => ({ refusesBuff: ({ duration }) => duration !== null }) }),
    effect("shy", { hooks: () => ({ hidesFrom: (viewer, { owner }) => viewer.hp < owner.hp }) }),
    effect("third", {
      state: () => ({ hits: 0 }),
      hooks: () => ({ incoming: (hit, { state }) => void (++state.hits % 3 || hit.stop("immune", "third")) }),
    }),
    effect("closedThird", {
      create({ order }, { owner }) {
        let hits = 0;
        const handle = (hit) => void (++hits % 3 || hit.stop("immune", "third"));
        return listed(owner.incoming, { order, age: owner.battle.nextAge(), handle });
      },
    }),
    effect("counted", {
      create: (_config, { owner }) => ({ attach: () => tally(owner.battle).count++, detach() {} }),
    }),
  ],
  steps: [
    step("scar", (_config, _ctx, to) => scars.set(to, scars.get(to) + 1)),
    step("pair", (_config, { battle }) => pairs(battle).shared.count++),
    step("keepFunction", (_config, { battle }) => (odd(battle).value = () => 1)),
    step("echo", (config, ctx) => runLater(config.do, ctx, 10), { do: field.steps() }),
  ],
  properties: [
    defineProperty({ name: "scars", type: "number", description: "", tracked: true, read: scars.get }),
    defineProperty({
      name: "pairs",
      type: "number",
      description: "",
      read: ({ battle }) => pairs(battle).again[0].count,
    }),
    defineProperty({
      name: "since",
      type: "number",
      description: "",
      read: ({ battle }) => tally(battle).since,
    }),
  ],
};

const PACK = `
buffs:
  sealed: { effects: [{ type: sealed }] }
  stoic: { effects: [{ type: stoic }] }
  shy: { effects: [{ type: shy }] }
  third: { effects: [{ type: third }] }
  closed: { effects: [{ type: closedThird }] }
  counted: { effects: [{ type: counted }] }
  brief: { duration: 1s }
  grim: { effects: [{ type: stat, stat: attack, add: 5, while: owner.scars > 1 }] }
skills:
  burn: { tags: fire, do: [{ type: damage, amount: 1 }] }
  poke: { do: [{ type: damage, amount: 1 }] }
  scar: { do: [{ type: scar }] }
  pair: { do: [{ type: pair }] }
  odd: { do: [{ type: keepFunction }] }
  echo: { do: [{ type: echo, do: [{ type: damage, amount: 7 }] }] }
`;
const hits = (buff) => `
    spawn a
    buff a ${buff}
    damage a 1
    damage a 1
    damage a 1
    expect a.hp == 998`;

await testScenariosIn(
  `${PACK}
scenarios:
  an effect can refuse a cast: |
    spawn a
    buff a sealed
    cast a burn a
    expect result == "cannotAct"
    cast a poke a
    expect result == "ok"
  an effect can refuse a buff: |
    spawn a
    buff a stoic
    buff a brief
    expect result == "immune"
  an effect can say who sees its owner: |
    spawn a hp=500
    spawn weak team=2 hp=100
    spawn strong team=2
    buff a shy
    cast weak poke a
    cast strong poke a
    expect a.hp == 499
  a slot is each unit's own, and a while follows it: |
    spawn a
    spawn b
    buff a grim
    cast a scar a
    cast a scar a
    expect a.attack == 5 && b.scars == 0
  declared state is kept: |${hits("third")}
  an object that a state holds twice stays one: |
    spawn a
    cast a pair a
    cast a pair a
    expect a.pairs == 2
  steps can be put off: |
    spawn a
    cast a echo a
    wait 10t
    expect a.hp == 993
`,
  [plugin],
);

const faulty = await packFromYaml(
  `${PACK}
scenarios:
  closure: |${hits("closed")}
  function: |
    spawn a
    cast a odd a
    expect a.alive
  attach: |
    spawn a
    buff a counted
    expect a.alive
`,
  [plugin],
);

test.for([
  [
    "closure",
    'goes differently once it has been saved and restored. A snapshot cannot see into the effect "closedThird"',
  ],
  ["function", "holds a function, which is not data"],
  ["attach", 'making the effect "counted" again changed the battle'],
])("a scenario fails, with the cure, on state that is not saved: %s", ([name, message]) => {
  const result = runScenario(faulty, name);
  expect(result.message).toContain(message);
  expect(result.message).toContain("with `state` and `hooks` in place of `create`");
  expect(runScenario(faulty, name, false).passed).toBe(true);
});

test("a snapshot names an effect that may keep state in its closure, and restoring it is reported", () => {
  const snapshot = sessionOf(faulty, "spawn a\nbuff a closed").battle.snapshot();
  expect(snapshot.undeclared).toEqual(['the effect "closedThird"']);
  const problems = [];
  Battle.restore(faulty.pack, snapshot, { observers: [{ problem: (problem) => problems.push(problem) }] });
  expect(problems).toMatchObject([{ kind: "undeclared", place: 'the effect "closedThird"' }]);
  expect(sessionOf(faulty, "spawn a\nbuff a closed\nunbuff a closed").battle.snapshot().undeclared).toEqual(
    [],
  );
});

test("reading a plug-in's state changes no hash, and what was read is still what is restored", () => {
  const read = sessionOf(faulty, "spawn a\nwait 3t\nshow a.since\nwait 3t").battle;
  expect(read.hash()).toBe(sessionOf(faulty, "spawn a\nwait 6t").battle.hash());
  expect(tally(Battle.restore(faulty.pack, read.snapshot())).since).toBe(3);
});
