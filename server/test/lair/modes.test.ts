import { expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { Battle } from "../../src/engine/index.ts";
import { offerTo } from "../../src/mechanics/index.ts";
import { FINISHED, playDungeon } from "./dungeon.ts";
import { playMany } from "./modes.ts";

const { pack } = await loadPack();
const slow = { timeout: 120_000 };

test("in Survival trees gather gems, take every upgrade, and win only sometimes", slow, () => {
  const { runs, wins } = playMany(pack, "survival", 8);
  expect(wins).toBeGreaterThan(0);
  expect(wins).toBeLessThan(8);
  for (const { vars } of runs) expect(vars.level).toBeGreaterThan(vars.wave!);
  const upgrades = pack.buffs.list.filter(({ tags }) => [...tags].includes("upgrade")).map(({ id }) => id);
  expect(upgrades.length).toBeGreaterThanOrEqual(12);
  expect(runs.flatMap(({ buffs }) => [...buffs])).toEqual(expect.arrayContaining(upgrades));
});

test("in Capture either side wins, every shrine is held by both, and the Golem falls", slow, () => {
  const { runs, wins } = playMany(pack, "capture", 10);
  expect(wins).toBeGreaterThanOrEqual(2);
  expect(wins).toBeLessThanOrEqual(8);
  const everyHold = ["west", "north", "east"].flatMap((shrine) => [`${shrine} 1`, `${shrine} 2`]);
  expect(runs.flatMap(({ held }) => [...held])).toEqual(expect.arrayContaining(everyHold));
  for (const { buffs } of runs) expect(buffs).toContain("golems-might");
});

test("trees finish the dungeon", slow, () => {
  expect(playDungeon(pack, 1)).toMatchObject(FINISHED);
});

test("in the dungeon allies stay with a player, and leave the lever to them", () => {
  const battle = new Battle(pack, { seed: 1, encounter: "dungeon" });
  battle.apply({ type: "takeSeat", player: "p", name: "P", class: "knight" });
  while (battle.tick < 20 * pack.settings.tickRate) battle.step();
  const { body } = battle.seatOf("p")!.unit;
  for (const { unit } of battle.seats)
    expect(Math.hypot(unit.body.x - body.x, unit.body.y - body.y)).toBeLessThan(7);
  expect(battle.space.terrain.open).toEqual(["lair-gate"]);
});

test("a player who joins Survival late, as a new unit, is offered three upgrades for each level", () => {
  const battle = new Battle(pack, { seed: 1, encounter: "survival" });
  const wait = (seconds: number) => {
    for (let tick = 0; tick < seconds * pack.settings.tickRate; tick++) battle.step();
  };
  wait(30);
  battle.apply({ type: "takeSeat", player: "p", name: "P", class: "knight", seat: 1 });
  const { unit } = battle.seatOf("p")!;
  const ranks = () =>
    unit.buffs
      .filter(({ config }) => [...config.tags].includes("upgrade"))
      .reduce((sum, { stacks }) => sum + stacks, 0);
  expect(ranks()).toBe(0);
  for (const rank of [1, 2, 3]) {
    wait(0.5);
    battle.apply({
      type: "player",
      player: "p",
      name: "choose",
      message: { offer: offerTo(unit)!.id, option: 1 },
    });
    expect(ranks()).toBe(rank);
  }
});
