// What the first formats wrote must open for ever. Fray 0.1.0 wrote every file here, and none is to be written again.
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import type { HistoryPage } from "../../../shared/profile.ts";
import { decodeReplay, ReplayPlayer, verifyReplay } from "../../src/replay/index.ts";
import { folderWith } from "../support/packs.ts";
import { begin, open, serve, WAIT, win } from "./support.ts";

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const replay = decodeReplay(fixture("format-1.replay"));

test("a replay of format 1 opens, with its pack, its commands and its result", () => {
  expect(replay).toMatchObject({
    header: { id: "first", encounter: "cellar", seed: 1, tickRate: 30, plugins: [] },
    pack: { items: { belt: { slot: "waist" } } },
    result: {
      reason: "victory",
      winner: 1,
      ticks: replay.ticks,
      rewards: [{ player: "ann", won: true, loot: [{}, {}] }],
    },
  });

  const commands = Array.from(ReplayPlayer.commands(replay), ({ tick, command }) => [tick, command]);
  expect(commands).toEqual([
    [0, { type: "takeSeat", player: "ann", name: "Ann", loadout: [{ item: "sash", quality: 1.25 }] }],
    [0, { type: "console", line: "spawn wall post team=2", by: "gm" }],
    [10, { type: "input", player: "ann", x: -0.25, y: Math.SQRT1_2, presses: 1, held: 300, lag: 2 }],
    [10, { type: "cast", player: "ann", skill: "strike", target: 3 }],
    [160, { type: "leaveSeat", player: "ann" }],
    [160, { type: "console", line: "despawn wall", by: "gm" }],
  ]);

  const { totals } = verifyReplay({ ...replay, header: { ...replay.header, rules: 0 } }, []);
  expect(totals.find(({ template }) => template === "rat")).toMatchObject({ taken: 150, deaths: 1 });
});

test("a database of version 1 opens, with its profile, its history and its replay, and takes more", async () => {
  const store = await open({ dataDir: folderWith({ "fray.db": fixture("version-1.sqlite") }) });
  const { call, profile } = await serve(store);
  const { loot } = replay.result!.rewards[0]!;
  expect(await profile("ann")).toMatchObject({
    class: "mage",
    inventory: loot.map((item, index) => ({ ...item, worn: index === 0 })),
  });
  const { battles } = (await call<HistoryPage>("ann", "GET", "/profile/history")).data;
  expect(battles).toMatchObject([{ battle: "first", won: true, loot }]);
  expect(decodeReplay((await store.replay("first"))!)).toEqual(replay);
  expect(await win(store, ["bob"]).saved).toBe(true);
  const tenant = { roomId: "room", underWay: true, describe: () => "{}", evict() {} };
  expect(await begin(store, ["bob"], { tenant }).recording.save()).toBe(true);
});

test("a result that was left in a spool of format 1 is committed, with its loot and its replay", async () => {
  const store = await open({ dataDir: folderWith({ "spool/spooled.result": fixture("spool-1.result") }) });
  const { call, profile } = await serve(store);
  const loot = [
    { item: "belt", quality: 0.5 },
    { item: "belt", quality: 0.762 },
  ];
  await vi.waitFor(async () => expect(await profile("ann")).toMatchObject({ inventory: loot }), WAIT);
  const { battles } = (await call<HistoryPage>("ann", "GET", "/profile/history")).data;
  expect(battles).toMatchObject([{ battle: "spooled", won: true, damage: 85, loot }]);
  expect(decodeReplay((await store.replay("spooled"))!)).toMatchObject({
    commands: 3,
    roster: [{ name: "Ann" }],
  });
});

test("a raid of rules 1 opens with its roster, result, totals and commands", () => {
  const raid = decodeReplay(fixture("rules-1-raid.replay"));
  expect(raid).toMatchObject({
    ticks: 2762,
    roster: [
      { name: "Ann", class: "knight", team: 1, joinedAt: 0 },
      { name: "薄", class: "cleric", team: 1, joinedAt: 45 },
    ],
    result: {
      reason: "victory",
      winner: 1,
      rewards: [{ loot: [{ item: "dawn-circlet" }, {}] }, { player: "bo" }],
    },
  });
  expect([...ReplayPlayer.commands(raid)]).toHaveLength(24);
  const { totals, fray } = verifyReplay(raid, []);
  expect(fray).toBe("0.1.0");
  expect(totals.find(({ template }) => template === "dragon-king")).toMatchObject({
    damage: 18_995,
    taken: 77_700,
  });
});

test("a pack of rules 1 that has `target` beside a search plays to its end", () => {
  const player = new ReplayPlayer(decodeReplay(fixture("rules-1-target-beside-search.replay")), []);
  player.seek(Infinity);
  expect(player).toMatchObject({
    tick: 171,
    mismatch: null,
    leftOut: [],
    battle: { outcome: { winner: 1 } },
  });
});
