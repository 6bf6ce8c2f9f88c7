import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { type Command, defineStep } from "../../src/engine/index.ts";
import { ByteReader, ByteWriter } from "../../src/replay/bytes.ts";
import {
  decodeReplay,
  encodeReplay,
  ReplayError,
  ReplayPlayer,
  verifyReplay,
} from "../../src/replay/index.ts";
import manifest from "../../../package.json" with { type: "json" };
import { open, skirmish, skirmishText, win } from "../store/support.ts";
import { folderWith, packFromYaml } from "../support/packs.ts";
import { runFray } from "../support/server.ts";
import { record, reopen, SCRIPT } from "./record.ts";

const recorded = record();

test("every number survives the journal bit for bit", () => {
  const quantised = fc.integer({ min: -100, max: 100 }).map((n) => n / 100);
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.double(), fc.integer(), quantised)), (numbers) => {
      const writer = new ByteWriter();
      for (const number of numbers) writer.number(number);
      const reader = new ByteReader(writer.take());
      expect(numbers.map(() => reader.number())).toEqual(numbers);
      expect(reader.done).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a replay with gear, a game master and a drop plays to the same hash", () => {
  const replay = reopen(recorded);
  expect(replay).toMatchObject({ ticks: 320, commands: 7, header: { fray: manifest.version } });
  expect(verifyReplay(replay, [])).toMatchObject({ status: "match", hash: recorded.result.hash });
  expect(replay.journal.length).toBeLessThan(320 + 450);
});

test("seeking, forwards, backwards and in slices, reaches the state that the battle had", () => {
  const player = new ReplayPlayer(reopen(recorded), []);
  for (const tick of [0, 200, 20, 20, 21, 319, 0]) {
    let slices = 1;
    while (!player.seek(tick, 50)) slices++;
    expect([player.tick, player.battle.hash()]).toEqual([tick, recorded.hashes[tick]]);
    if (tick === 200) expect(slices).toBe(4);
  }
  expect(player.seek(9999)).toBe(true);
  expect(player).toMatchObject({ tick: 320, done: true, mismatch: null });
});

describe("a replay that was tampered with", () => {
  const file = encodeReplay(recorded);

  test("is refused wherever it is cut off, and whichever byte is changed", () => {
    for (let at = 1; at < file.length; at++) {
      expect(() => decodeReplay(file.subarray(0, at))).toThrow(/cut off/);
      expect(() =>
        decodeReplay(Uint8Array.from(file, (byte, index) => (index === at ? byte ^ 1 : byte))),
      ).toThrow(ReplayError);
    }
    expect(() => decodeReplay(Buffer.concat([file, Buffer.of(0)]))).toThrow(/edited or damaged/);
    expect(() => decodeReplay(Buffer.from("stats: {}"))).toThrow(/not a Fray replay/);
    expect(() => decodeReplay(Buffer.from(file).fill(9, 6, 7))).toThrow(/format 9/);
  });

  test("and given a new checksum names the first tick that differs", () => {
    const tampered = (from: string, to: string) => {
      const journal = Buffer.from(
        Buffer.from(recorded.journal).toString("latin1").replace(from, to),
        "latin1",
      );
      return verifyReplay(reopen({ ...recorded, journal }), []);
    };
    expect(tampered("team=2 x=3", "team=2 x=4")).toMatchObject({ status: "mismatch", tick: 21 });
    expect(tampered('"quality":1.2', '"quality":1.5')).toMatchObject({ status: "mismatch", tick: 41 });
  });

  test("does not match with another result, other rewards or other totals", () => {
    const rewards = [{ player: "ann", won: true, loot: [{ item: "belt", quality: 1.5 }] }];
    for (const edit of [
      { winner: 2 },
      { hash: "0" },
      { rewards },
      { totals: [] },
      { reason: "error" as const, error: "x", ticks: 5 },
    ]) {
      expect(verifyReplay(reopen({ ...recorded, result: { ...recorded.result, ...edit } }), []).status).toBe(
        "mismatch",
      );
    }
  });

  test("with any rubbish for a journal is refused or does not match", () => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 40 }), (journal) => {
        try {
          return verifyReplay(reopen({ ...recorded, journal }), []).status === "mismatch";
        } catch (error) {
          return error instanceof ReplayError;
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

test("a battle that throws keeps a replay that throws again", async () => {
  const boom = defineStep({
    type: "boom",
    description: "Throws.",
    fields: {},
    run() {
      throw new Error("boom");
    },
  });
  const text = skirmishText.replace("{ type: damage, amount: 5, school: pure }", "{ type: boom }");
  const loaded = await packFromYaml(text, [{ name: "bomb", steps: [boom] }]);
  const replay = reopen(record(SCRIPT, loaded));
  expect(replay.result).toMatchObject({ reason: "error", error: "boom", rewards: [] });
  expect(verifyReplay(replay, loaded.plugins)).toMatchObject({
    status: "match",
    message: expect.stringMatching(/thrown again/),
  });
});

test("totals count damage by skill, and a buff from two sources as one stretch of uptime", async () => {
  const text = skirmishText
    .replaceAll("tree: striker, ", "")
    .replace("duration: 1s", "duration: 1s\n    perSource: true");
  const loaded = await packFromYaml(text);
  const say = (line: string): Command => ({ type: "console", line });
  const script = {
    0: [say("spawn a"), say("spawn b"), say("spawn t team=2")],
    10: [say("cast a strike t")],
    25: [say("cast b strike t")],
  };
  const { totals } = record(script, loaded, 100).result;
  expect(totals.find(({ name }) => name === "a")).toMatchObject({
    damage: 35,
    skills: [{ id: "strike", damage: 35, hits: 4 }],
  });
  expect(totals.find(({ name }) => name === "t")).toMatchObject({
    ticks: 100,
    taken: 70,
    buffs: [{ id: "poison", ticks: 45 }],
  });
});

test("uptime is counted over the time that a unit is alive", () => {
  const say = (line: string): Command[] => [{ type: "console", line }];
  const script = { 0: say("spawn t"), 10: say("buff t poison"), 20: say("kill t"), 70: say("revive t") };
  const row = record(script, skirmish, 100).result.totals.find(({ name }) => name === "t");
  expect(row).toMatchObject({ ticks: 50, deaths: 1, buffs: [{ id: "poison", ticks: 10 }] });
});

describe("fray replay", () => {
  test("finds a battle by id, prints its log, and writes a file that needs no store", async () => {
    const dataDir = folderWith();
    const { id, saved } = win(await open({ dataDir }), ["ann\u001b[2J"]);
    await saved;
    const out = join(folderWith(), "fight.replay");
    const byId = await runFray(["replay", id, "--data", dataDir, "--out", out, "--log", "--totals"]);
    expect(byId.stdout).toMatch(/casts strike at.*gains poison.*dies.*Uptime.*Match: all \d+ ticks/s);
    expect(byId.stdout).not.toContain("\u001b");
    const byFile = await runFray(["replay", out, "--json"]);
    expect(JSON.parse(byFile.stdout)).toMatchObject({
      ok: true,
      status: "match",
      battle: { id },
      result: { reason: "victory" },
    });
  });

  test("fails on a mismatch", async () => {
    const file = encodeReplay({ ...recorded, header: { ...recorded.header, seed: 8 } });
    const { code, stdout } = await runFray(["replay", join(folderWith({ file }), "file"), "--quiet"]);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/MISMATCH: tick \d+ is the first/)]);
  });

  test("never imports the code that a replay names, and takes plug-ins from --pack", async () => {
    const marker = join(folderWith(), "imported");
    const plugin = `import { appendFileSync } from "node:fs"; appendFileSync(${JSON.stringify(marker)}, "x"); export default { name: "mark" };`;
    const folder = folderWith({ "mark.js": plugin, "pack.yaml": `plugins: [./mark.js]\n${skirmishText}` });
    const parts = record(SCRIPT, await loadPack(folder));
    const path = join(folder, "mark.js");
    const naming = {
      ...parts,
      header: { ...parts.header, plugins: [{ ...parts.header.plugins[0]!, name: path }] },
    };
    const files = folderWith({
      plain: encodeReplay(parts),
      naming: encodeReplay({ ...naming, pack: { ...parts.pack, plugins: [path] } }),
    });
    expect(existsSync(marker)).toBe(true);

    expect(JSON.parse((await runFray(["replay", join(files, "naming"), "--json"])).stdout).status).toBe(
      "otherPlugins",
    );
    expect(readFileSync(marker, "utf8")).toBe("x");
    expect(
      JSON.parse((await runFray(["replay", join(files, "plain"), "--json", "--pack", folder])).stdout).status,
    ).toBe("match");
  });

  test("asks for --pack only when none was named, and makes the folder for --out", async () => {
    const packWith = (code: string) =>
      folderWith({ "p.js": code, "pack.yaml": `plugins: [./p.js]\n${skirmishText}` });
    const played = await loadPack(packWith('export default { name: "p" };'));
    const folder = folderWith({ file: encodeReplay(record(SCRIPT, played)) });
    const [file, copy] = [join(folder, "file"), join(folder, "new", "copy")];
    expect((await runFray(["replay", file, "--out", copy])).stdout).toContain("with --pack");
    const changed = packWith('export default { name: "p", steps: [] };');
    const { stdout } = await runFray(["replay", copy, "--pack", changed]);
    expect(stdout).toContain(`${changed} lacks those plug-ins, or their source has changed`);
    expect(stdout).not.toContain("--pack");
  });
});
