// What the first formats wrote must open for ever. Nothing here plays their battle, so a change of rules cannot fail it.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { HistoryPage } from "../../../shared/profile.ts";
import { decodeReplay, verifyReplay } from "../../src/replay/index.ts";
import { JournalReader } from "../../src/replay/journal.ts";
import { folderWith } from "../support/packs.ts";
import { open, serve, win } from "./support.ts";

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

  const commands = [];
  let tick = 0;
  for (const journal = new JournalReader(replay.journal); !journal.done;) {
    const record = journal.next();
    if (record.kind === "tick") tick++;
    if (record.kind === "command") commands.push([tick, record.command]);
  }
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
});
