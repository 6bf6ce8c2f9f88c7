// Replays of other rules or other plug-ins open whole, play as far as they match, and are not called verified.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import type { ReplayParts } from "../../src/replay/format.ts";
import { encodeReplay, ReplayPlayer, verifyReplay } from "../../src/replay/index.ts";
import { Bench } from "../../src/workbench/bench.ts";
import { skirmish, skirmishText } from "../store/support.ts";
import { folderWith } from "../support/packs.ts";
import { runFray } from "../support/server.ts";
import { HASHED_AT, record, reopen, SCRIPT } from "./record.ts";

const own = record();

/** As another Fray would have stored it, with hashes of its own. */
function foreign(pack = own.pack): ReplayParts {
  const journal = Buffer.from(own.journal);
  const hash = own.hashes[HASHED_AT]!;
  journal.fill("z", journal.indexOf(hash), journal.indexOf(hash) + hash.length);
  return {
    header: { ...own.header, rules: 99, fray: "9.0.1" },
    result: { ...own.result, hash: "z" },
    pack,
    journal,
  };
}

function packWith(edit: (pack: Record<string, Record<string, Record<string, unknown>>>) => void) {
  const pack = JSON.parse(JSON.stringify(own.pack));
  edit(pack);
  return pack;
}

/** The battle first misses it when a poison should pulse. */
const refusedStep = packWith((pack) => ((pack.buffs!.poison!.effects as object[])[0] = { type: "retired" }));
const NOTHING_LOADS = { units: 7 };

async function replayed(parts: ReplayParts, ...args: string[]) {
  return runFray(["replay", join(folderWith({ file: encodeReplay(parts) }), "file"), ...args]);
}

test("other rules are followed by their fingerprints, whatever their hashes", () => {
  expect(verifyReplay(reopen(foreign()), [])).toMatchObject({
    status: "otherRules",
    tick: null,
    fray: "9.0.1",
    message: expect.stringMatching(/all 320 ticks match.*version 99.*Fray 9\.0\.1 plays it all/),
  });
  const otherEnd = { ...foreign(), result: { ...own.result, winner: 2 } };
  expect(verifyReplay(reopen(otherEnd), []).tick).toBe(320);
});

test("under another format of snapshot, its hashes are passed over and the rest is verified", () => {
  const under = (snapshot?: number) => reopen({ ...foreign(), header: { ...own.header, snapshot } });
  expect(verifyReplay(under(own.header.snapshot), [])).toMatchObject({ status: "mismatch", tick: HASHED_AT });
  for (const other of [0, undefined]) expect(verifyReplay(under(other), []).status).toBe("match");
});

test("what this Fray refuses in the pack is left out, with whatever needs it", () => {
  const pack = packWith((each) => {
    each.retired = {};
    each.units!.golem!.retired = true;
    each.skills!.unused = { do: [{ type: "retired" }, { type: "applyBuff", buff: "gone" }] };
  });
  const { tick, leftOut } = verifyReplay(reopen(foreign(pack)), []);
  expect(tick).toBeNull();
  expect(leftOut.toSorted()).toEqual([
    "retired",
    "skills.unused.do.0",
    "skills.unused.do.1",
    "units.golem.retired",
  ]);
});

test("it stops at the first tick that differs, however it is sought", () => {
  const player = new ReplayPlayer(reopen(foreign(refusedStep)), []);
  const original = new ReplayPlayer(reopen(own), []);
  const hp = ({ battle }: ReplayPlayer) => battle.units.map((unit) => unit.hp);
  player.seek(320);
  const differs = player.mismatch!;
  expect(differs).toBeGreaterThan(5);
  expect(player).toMatchObject({ tick: differs, done: true, leftOut: ["buffs.poison.effects.0"] });
  for (const each of [player, original]) each.seek(differs - 1);
  expect(hp(player)).toEqual(hp(original));
  for (const each of [player, original]) each.seek(differs);
  expect(hp(player)).not.toEqual(hp(original));
  player.seek(320);
  expect(player.tick).toBe(differs);
});

test("with a pack that does not load at all, the rest still opens", () => {
  const replay = reopen(foreign(NOTHING_LOADS));
  expect(verifyReplay(replay, [])).toMatchObject({
    status: "otherRules",
    tick: 0,
    totals: own.result.totals,
    message: expect.stringContaining("None of it plays"),
  });
  expect(replay.roster).toEqual([
    {
      player: "ann",
      name: "Ann",
      class: "mage",
      team: 1,
      joinedAt: 0,
      loadout: [{ item: "belt", quality: 1.2 }],
    },
  ]);
  const scripted = Object.entries(SCRIPT).flatMap(([tick, commands]) =>
    commands.map((command) => ({ tick: +tick, command })),
  );
  expect([...ReplayPlayer.commands(replay)]).toEqual([...scripted, { tick: 320, command: { type: "end" } }]);
});

test("a roster has nobody who was refused a seat", () => {
  const seats = ["a", "b", "c"].map((player) => ({ type: "takeSeat", player, name: player }) as const);
  expect(reopen(record({ 3: seats })).roster).toMatchObject([
    { player: "a", class: "knight", team: 1, joinedAt: 3 },
    { player: "b" },
  ]);
});

describe("fray replay", () => {
  test("prints the log as far as it is true, then the record, and exits 2", async () => {
    const { code, stdout } = await replayed(foreign(refusedStep), "--log", "--commands");
    const differs = Number(/stops matching at tick (\d+) of 320/.exec(stdout)![1]);
    const [log, commands] = stdout.split("\n\n");
    expect(code).toBe(2);
    expect(log).toContain("gains poison");
    expect(log!.split("\n").filter((line) => Number(line.trim().split(/ +/)[1]) >= differs)).toEqual([]);
    expect(commands).toMatch(/40 {2}cast player="ann" skill="strike" target=3\n.*200 {2}leaveSeat/);
    expect(stdout).toMatch(
      /Uptime.*Player {3}Ann \(ann\), mage, team 1, belt \(1.2\).*Fray 9\.0\.1.*buffs\.poison/s,
    );
  });

  test("does not exit 0 for a battle with no end", async () => {
    const { code, stdout } = await replayed({ ...own, result: null }, "--json");
    expect([code, JSON.parse(stdout)]).toMatchObject([
      2,
      { ok: false, status: "partial", roster: [{ class: "mage" }] },
    ]);
  });

  test("plays with a plug-in whose source has changed, from a pack that has mistakes", async () => {
    const packOf = (amount: number, more = "") =>
      folderWith({
        "p.js": `import { dealDamage, defineStep } from "fray-battle-server/engine";
          const run = (_config, ctx, to) => dealDamage(to, ${amount}, { from: ctx });
          export default { name: "p", steps: [defineStep({ type: "zap", description: "Zaps.", fields: {}, run })] };`,
        "pack.yaml": `plugins: [./p.js]\n${skirmishText.replace("skills:\n", "$&  zap: { do: [{ type: zap }] }\n")}${more}`,
      });
    const say = (...lines: string[]) => lines.map((line) => ({ type: "console", line }) as const);
    const script = { 160: say("spawn a", "spawn b team=2 x=1", "cast a zap b") };
    const parts = record(script, await loadPack(packOf(70)));
    const { code, stdout } = await replayed(parts, "--json", "--pack", packOf(90, "mistake: {}"));
    expect([code, JSON.parse(stdout)]).toMatchObject([
      2,
      { ok: false, status: "otherPlugins", tick: 161, leftOut: [] },
    ]);
    expect(verifyReplay(reopen(parts), [])).toMatchObject({ tick: 161, leftOut: ["skills.zap.do.0"] });
  });
});

test("the workbench plays one to where it differs, says why, and shows its record", async () => {
  const bench = new Bench(skirmish, async () => skirmish);
  await bench.openReplay("old", encodeReplay(foreign(refusedStep)));
  expect(bench.frame().notice).toMatch(/^It was played under version 99/);
  await bench.seek(320);
  const { tick, replay, notice } = bench.frame();
  expect(replay!.mismatch).toBe(tick);
  expect(notice).toMatch(new RegExp(`stops matching at tick ${tick} of 320.*Fray 9.0.1`));

  await bench.openReplay("older", encodeReplay(foreign(NOTHING_LOADS)));
  expect(bench.frame()).toMatchObject({ units: [], notice: expect.stringContaining("None of it plays") });
  expect(bench.record()).toMatch(/Ann \(ann\).*Result {3}ended.*Damage.*leaveSeat/s);
});
