import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { graphDiagram, toMermaid, treeDiagram } from "../../src/diagrams/index.ts";
import { Battle, dealDamage, type Observer } from "../../src/engine/index.ts";
import { packagePath } from "../../src/paths.ts";
import { expectSoundRaids } from "./raids.ts";

const { pack, warnings, plugins } = await loadPack();
const { tickRate } = pack.settings;

test("the pack is data alone, with no warning", () => {
  expect({ warnings, plugins }).toEqual({ warnings: [], plugins: [] });
});

test("all that players see has a name, one emoji and a description", () => {
  const tables = [pack.buffs, pack.skills, pack.units, pack.items, pack.sets, pack.encounters];
  for (const { id, name, icon, description } of tables.flatMap((table) => [...table.list])) {
    expect(name, id).not.toBe(id);
    expect(icon, id).toMatch(new RegExp("^\\p{RGI_Emoji}$", "v"));
    expect(description, id).not.toBe("");
  }
});

test("raids are sound, last a minute or more, and use at least 40 buffs", { timeout: 60_000 }, () => {
  const raids = expectSoundRaids(pack, 4);
  expect(Math.min(...raids.map(({ seconds }) => seconds))).toBeGreaterThan(60);
  expect(new Set(raids.flatMap(({ buffs }) => [...buffs])).size).toBeGreaterThanOrEqual(40);
});

test("a player's unit stands still, and its tree plays it while they are away", () => {
  const battle = new Battle(pack, { seed: 1, encounter: "dragon-lair" });
  battle.apply({ type: "takeSeat", player: "p", name: "P", class: "knight" });
  const { body, mind } = battle.seatOf("p")!.unit;
  const start = body.x;
  while (battle.tick < 3 * tickRate) battle.step();
  expect([body.x, mind.tree]).toEqual([start, null]);
  battle.apply({ type: "leaveSeat", player: "p" });
  while (battle.tick < 5 * tickRate) battle.step();
  expect(body.x).toBeGreaterThan(start + 3);
});

test("the dragon takes more from a player than from a tree, and deals them less", () => {
  const battle = new Battle(pack, { seed: 1, encounter: "dragon-lair" });
  battle.apply({ type: "takeSeat", player: "p", name: "P", class: "ranger" });
  const { unit } = battle.seatOf("p")!;
  const dragon = battle.named("The Dragon King")!;
  const options = { school: pack.schools.get("pure"), skip: ["crit" as const] };
  const trade = () => [
    dealDamage(dragon, 100, { ...options, source: unit })!.amount,
    dealDamage(unit, 100, { ...options, source: dragon })!.amount,
  ];
  expect(trade()).toEqual([130, 70]);
  battle.apply({ type: "leaveSeat", player: "p" });
  expect(trade()).toEqual([100, 100]);
});

test("trees fight a skirmish to the finish", () => {
  const battle = new Battle(pack, { seed: 1, encounter: "skirmish" });
  while (!battle.outcome) battle.step();
  expect(battle.outcome.reason).toBe("victory");
});

test.each([
  ["knight", "knight"],
  ["ranger", "ranger"],
  ["cleric", "cleric"],
  ["knight", "ranger"],
  ["ranger", "cleric"],
])("trees finish a duel of %s and %s, and either may win", { timeout: 60_000 }, (...classes) => {
  const outcomes = Array.from({ length: 20 }, (_, index) => {
    const battle = new Battle(pack, { seed: index + 1, encounter: "duel" });
    classes.forEach((id, seat) => {
      battle.apply({ type: "takeSeat", player: `p${seat}`, name: "P", class: id, team: seat + 1 });
      battle.apply({ type: "leaveSeat", player: `p${seat}` });
    });
    while (!battle.outcome) battle.step();
    return battle.outcome;
  });
  expect(outcomes.filter(({ reason }) => reason !== "victory")).toEqual([]);
  for (const team of [1, 2])
    expect(outcomes.filter(({ winner }) => winner === team).length).toBeGreaterThanOrEqual(3);
});

test.each([0, 8])("the benchmark keeps up its load with %i idle players", { timeout: 60_000 }, (players) => {
  const counts = { hits: 0, deaths: 0, moving: 0, fewestBuffs: Infinity };
  const observer: Observer = {
    hit: ({ kind, outcome }) => (counts.hits += Number(kind === "damage" && outcome === "landed")),
    died: () => counts.deaths++,
  };
  const battle = new Battle(pack, { seed: 1, encounter: "benchmark" });
  for (let i = 0; i < players; i++) battle.apply({ type: "takeSeat", player: `p${i}`, name: "P" });
  while (battle.tick < 2 * tickRate) battle.step();
  battle.watch(observer);
  const seconds = 120;
  for (let tick = 0; tick < seconds * tickRate; tick++) {
    battle.step();
    counts.moving += battle.units.filter(({ body }) => body.vx !== 0 || body.vy !== 0).length;
    counts.fewestBuffs = Math.min(counts.fewestBuffs, battle.units.flatMap(({ buffs }) => buffs).length);
  }
  expect([battle.units.length, counts.deaths, battle.outcome]).toEqual([17, 0, null]);
  expect(counts.hits / seconds).toBeGreaterThanOrEqual(34);
  expect(counts.fewestBuffs).toBeGreaterThanOrEqual(100);
  // Moving the seats is up to whoever is in them.
  expect(counts.moving / seconds / tickRate).toBeGreaterThanOrEqual((2 / 3) * (17 - players));
});

test("the diagrams in the docs are the pack's own; vitest -u redraws them", async () => {
  const path = packagePath("docs/lair.md");
  const drawn: string[] = [];
  const page = readFileSync(path, "utf8").replace(
    /(<!-- fray graph (\S+) -->\n\n```mermaid\n)[^`]*/g,
    (_block, opening: string, id: string) => {
      drawn.push(id);
      const tree = pack.trees.get(id);
      return `${opening}${toMermaid(tree ? treeDiagram(tree) : graphDiagram(pack.graphs.get(id)!))}\n`;
    },
  );
  expect(drawn).toEqual(["dragon-king", "goblin-guard", "hero"]);
  await expect(page).toMatchFileSnapshot(path);
});
