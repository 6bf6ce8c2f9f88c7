import { existsSync, readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Shadow } from "../../src/console/shadow.ts";
import { loadPack, packFromData } from "../../src/content/index.ts";
import {
  Battle,
  hashOf,
  Random,
  RULES_VERSION,
  SNAPSHOT_VERSION,
  SnapshotError,
} from "../../src/engine/index.ts";
import { TapeReader, TapeWriter } from "../../src/engine/snapshot/tape.ts";
import { packagePath } from "../../src/paths.ts";
import { packFromYaml, sessionOf } from "../support/packs.ts";
import { packs, scripts } from "./arbitrary.ts";
import { compiled, OPENING, RUNS } from "./play.ts";

const throughJson = (battle) => JSON.parse(JSON.stringify(battle.snapshot()));
const golden = await loadPack(packagePath("server/test/golden/pack.yaml"));
const lair = await loadPack();

/** What a battle tells its observers from now on. */
function listen(battle, told = []) {
  const tell = (...words) => void told.push(`${battle.tick} ${words.join(" ")}`);
  battle.watch({
    hit: ({ source, target, amount, crit }) => tell(source?.id, target.id, amount, crit),
    buffChanged: ({ id, stacks }, change) => tell(id, stacks, change),
    unitChanged: ({ id }, what) => tell(id, what),
    areaChanged: ({ id, x }, change) => tell(id, x, change),
  });
  return told;
}

test("restoring after each line and at random ticks changes nothing, in random packs", () => {
  const law = (data, script) => {
    const pack = compiled(data);
    const [plain, shadow] = [sessionOf({ pack }), new Shadow(pack)];
    for (const line of [...OPENING, ...script]) {
      plain.run(line);
      expect(shadow.follow(line, plain.battle), line).toBeUndefined();
    }
  };
  fc.assert(fc.property(packs, scripts, law), RUNS);
});

test.for(
  [
    [golden, "duel"],
    [golden, "skirmish"],
    [golden, "hunt"],
    [lair, "dragon-lair"],
    [lair, "benchmark"],
  ].map(([{ pack }, encounter]) => ({ pack, encounter })),
)(
  "$encounter, with a player, tells the same story when it is restored again and again",
  ({ pack, encounter }) => {
    const random = new Random(1, encounter);
    const plain = new Battle(pack, { seed: 5, encounter });
    let restored = Battle.restore(pack, throughJson(plain));
    const [expected, told] = [listen(plain), listen(restored)];
    const both = (command) => expect(restored.apply(command)).toEqual(plain.apply(command));
    const loadout = pack.items.list.map(({ id }) => ({ item: id, quality: 1.1 }));
    both({ type: "takeSeat", player: "p", name: "P", loadout });
    while (!plain.outcome && plain.tick < 2400) {
      const [x, y] = [random.next() * 2 - 1, random.next() * 2 - 1];
      if (random.chance(0.1))
        both({ type: "input", player: "p", x, y, presses: random.below(8), held: 0, lag: 5 });
      if (random.chance(0.04)) listen((restored = Battle.restore(pack, throughJson(restored))), told);
      plain.step();
      restored.step();
    }
    expect(told).toEqual(expected);
    expect([restored.hash(), restored.rewards()]).toEqual([plain.hash(), plain.rewards()]);
  },
);

describe("with an edited pack", () => {
  const text = `
    units: { imp: { stats: { attack: 10 }, tree: idle } }
    trees: { idle: { type: wait, for: 9s } }
    buffs: { burn: { effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: 100 }] }] } }`;
  async function restoredWith(from, to) {
    const { battle } = sessionOf(await packFromYaml(text), "spawn a imp\nbuff a burn\nwait 1s");
    const { pack } = await packFromYaml(text.replace(from, to));
    return Battle.restore(pack, throughJson(battle), { changedPack: true });
  }

  test("its numbers count from then on", async () => {
    const battle = await restoredWith(/attack: 10([^]*)amount: 100/, "attack: 7, maxHp: 2000$1amount: 90");
    for (let tick = 0; tick < 30; tick++) battle.step();
    expect([battle.named("a").hp, battle.named("a").stat(battle.pack.stats.get("attack"))]).toEqual([
      1710, 7,
    ]);
  });

  test.for([
    ["burn:", "scald:", "the pack has no buffs.burn"],
    ["}] }] } }", "}] }, { type: taunt }] } }", "buffs.burn has other effects"],
    ["burn: {", "burn: { vars: { heat: 1 },", "buffs.burn has other vars"],
    [
      "{ type: wait, for: 9s }",
      "{ type: invert, child: { type: wait, for: 9s } }",
      "trees.idle has other nodes",
    ],
    ["trees:", "stats: { luck: {} }\n    trees:", "other stats"],
  ])("what no longer fits is named: %s to %s", async ([from, to, message]) => {
    await expect(restoredWith(from, to)).rejects.toThrow(message);
  });
});

test.for([
  [{ version: SNAPSHOT_VERSION + 1 }, "this Fray reads format"],
  [{ rules: RULES_VERSION - 1 }, "of the rules"],
  [{ fields: {} }, "other fields"],
  [{ tape: "$$" }, "damaged"],
  [{ things: ["Battle", "Ghost"] }, "does not know"],
  [{ things: null }, "damaged"],
])("a snapshot with %j is refused", ([change, message]) => {
  const snapshot = { ...throughJson(new Battle(golden.pack, { seed: 1, encounter: "duel" })), ...change };
  expect(() => Battle.restore(golden.pack, snapshot)).toThrow(message);
  expect(() => Battle.restore(golden.pack, snapshot)).toThrow(SnapshotError);
});

test("every number and text comes back from a tape exactly, and JSON has nothing to escape in it", () => {
  const edges = fc.constantFrom(
    -0,
    NaN,
    -Infinity,
    0.07,
    -0.001,
    2 ** 29 / 100,
    5368709,
    -5368709.11,
    2 ** 32 - 1,
  );
  const numbers = fc.oneof(
    edges,
    fc.double(),
    fc.integer(),
    fc.integer().map((n) => n / 100),
  );
  const texts = fc.oneof(fc.constantFrom("", "again", "\ud800", '"\\'), fc.string({ unit: "binary" }));
  const law = (pairs: [number, string][]) => {
    const writer = new TapeWriter();
    for (const [number, text] of pairs) {
      writer.number(number);
      writer.text(text);
    }
    expect(JSON.stringify(`${writer}`)).toBe(`"${writer}"`);
    const reader = new TapeReader(`${writer}`);
    expect(pairs.map(() => [reader.number(reader.count()), reader.text()])).toEqual(pairs);
    expect(() => reader.count()).toThrow("missing");
  };
  fc.assert(fc.property(fc.array(fc.tuple(numbers, texts), { size: "medium" }), law), { seed: 1 });
});

test("a battle is not saved in the middle of a tick", () => {
  const battle = new Battle(golden.pack, { seed: 1, encounter: "duel" });
  battle.watch({ unitChanged: () => void battle.snapshot() });
  expect(() => battle.step()).toThrow("in the middle of a tick");
});

// If this fails, a saved class has changed: raise SNAPSHOT_VERSION, and run this file with GOLDEN=write.
test("the fixture of this format restores, and plays on to the end that it had", () => {
  const file = packagePath(
    "server/test/engine/fixtures",
    `snapshot-${SNAPSHOT_VERSION}-rules-${RULES_VERSION}.json`,
  );
  const ending = (battle) => {
    while (!battle.outcome) battle.step();
    return battle.hash();
  };
  if (process.env.GOLDEN === "write" && !existsSync(file)) {
    const battle = new Battle(golden.pack, { seed: 7, encounter: "hunt" });
    while (battle.tick < 200) battle.step();
    writeFileSync(
      file,
      JSON.stringify({ pack: golden.data, snapshot: battle.snapshot(), ending: ending(battle) }),
    );
  }
  const fixture = JSON.parse(readFileSync(file, "utf8"));
  const battle = Battle.restore(packFromData(fixture.pack, []).pack, fixture.snapshot);
  expect(battle.hash()).toBe(hashOf(fixture.snapshot));
  expect(ending(battle)).toBe(fixture.ending);
});
