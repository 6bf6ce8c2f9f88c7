import { expect, test } from "vitest";
import { explainTree } from "../../src/engine/index.ts";
import { packFromYaml, sessionOf } from "../support/packs.ts";

const loaded = await packFromYaml(`
skills:
  zap: { range: 1, do: [{ type: damage, amount: 1 }] }
trees:
  boss:
    type: selector
    children:
      - { name: flee, while: owner.hp < 100, type: wait, for: 9s }
      - { name: greet, once: true, type: steps, do: [{ type: remember, key: greeted, add: 1 }] }
      - { name: roar, cooldown: 2s, type: steps, do: [] }
      - { name: fight, type: target, child: { type: cast, skill: zap } }
      - { name: rest, type: sequence, children: [{ type: condition, is: owner.alive }, { type: wait, for: 9s }] }
      - { name: never, type: wait, for: 9s }
units:
  boss: { tree: boss }
`);

const reportAfter = (script: string) =>
  explainTree(sessionOf(loaded, `spawn a boss\n${script}`).battle.named("a")!);

test("a report has the running path, and why each higher branch declined", () => {
  const report = reportAfter("spawn b team=2 x=5\nwait 32t")!;
  expect(report.path.map(({ label }) => label)).toEqual(["selector", "rest", "wait"]);
  expect(report.declined.map(({ label, reason }) => [label, reason])).toEqual([
    ["flee", "while owner.hp < 100 does not hold"],
    ["greet", "it has already succeeded once"],
    ["roar", "cooling down for another 1s"],
    ["fight", "cast zap: the gate answered outOfRange"],
  ]);
  expect(report).toMatchObject({ tree: "boss", target: 2, blackboard: { greeted: 1 } });
});

test("a report shows only what the last tick touched", () => {
  expect(reportAfter("wait 5t\nset a hp 50\nwait 1t")!.states).toEqual({
    n0: "running",
    n1: "running",
    n6: "halted",
    n8: "halted",
  });
  expect(reportAfter("wait 5t\nset a hp 50\nwait 2t")!.states).toEqual({ n0: "running", n1: "running" });
});

test("a dead unit has no report", () => {
  expect(reportAfter("wait 5t\nkill a")).toBeNull();
});
