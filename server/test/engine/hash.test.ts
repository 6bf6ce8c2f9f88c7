import { expect, test } from "vitest";
import { Session } from "../../src/console/index.ts";
import { compilePack } from "../../src/engine/index.ts";
import { builtIns } from "../../src/mechanics/index.ts";

const { pack } = compilePack(
  {
    buffs: {
      mark: { duration: "5s", maxStacks: 3, vars: { n: 0 } },
      spite: { effects: [{ type: "trigger", event: "healed", charges: 2, do: [] }] },
      ward: { effects: [{ type: "shield", amount: 50 }] },
    },
    skills: {
      rest: { cooldown: "5s", do: [] },
      later: { do: [{ type: "delay", for: "1s", do: [] }] },
      count: { do: [{ type: "setVar", buff: "mark", var: "n", add: 1, to: "source" }] },
    },
  },
  builtIns,
);

function hashAfter(line, seed = 1) {
  const session = new Session(pack, { seed });
  for (const next of ["spawn a maxMana=10", "spawn b", "buff a mark", "buff b ward", "buff b spite", line]) {
    expect(session.run(next)).toMatchObject({ code: "ok", failed: false });
  }
  return session.battle.hash();
}

test.each([
  "wait 1t",
  "spawn c",
  "set a hp 999",
  "set a mana 9",
  "set a attack 1",
  "place a 0 0.01",
  "stick a 1 0",
  "buff a mark",
  "unbuff a mark",
  "cast a count",
  "cast a rest",
  "damage b 1",
  "cast a later",
  "heal b 1",
])("the hash shows %s", (line) => {
  expect(hashAfter(line)).not.toBe(hashAfter(""));
});

test("the hash shows the seed, and not a look at the battle", () => {
  expect(hashAfter("", 2)).not.toBe(hashAfter(""));
  expect(hashAfter("show a.hp")).toBe(hashAfter(""));
});
