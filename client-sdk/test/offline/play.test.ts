import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bundleOf, loadPack } from "../../../server/src/content/index.ts";
import { auditRun } from "../../../server/src/offline/audit.ts";
import { definePlugin, defineStep } from "../../../server/src/portable.ts";
import { decodeReplay, verifyReplay } from "../../../server/src/replay/index.ts";
import { writePack } from "../../../server/test/ops/support.ts";
import { folderWith, packFromYaml } from "../../../server/test/support/packs.ts";
import { runFray, startTestServer } from "../../../server/test/support/server.ts";
import { type BattleClient, connect, playOffline } from "../../src/index.ts";
import { play } from "./support.ts";

const lair = await loadPack();
const TERMS = { encounter: "dragon-lair", seed: 7, player: { name: "Ada", class: "ranger" } };

const faulty = definePlugin({
  name: "faulty",
  steps: [
    defineStep({
      type: "explode",
      description: "Throws.",
      fields: {},
      run() {
        throw new Error("boom");
      },
    }),
  ],
});
const duel = await packFromYaml(
  `
  skills:
    jab: { aim: unit, do: [{ type: damage, amount: 5000 }] }
    slip: { aim: none, do: [{ type: explode, to: source }] }
  units:
    hero: { skills: [jab, slip] }
    dummy: {}
  encounters:
    spar: { classes: [hero], seats: [{ team: 1, class: hero }], spawns: [{ unit: dummy, team: 2, x: 2 }] }`,
  [faulty],
);

async function ticks(battle: BattleClient, count: number) {
  for (const end = battle.tick + count; battle.tick < end;) await battle.next("tick");
}

test("a raid is played, predicted, paused and left, and its replay passes both checks", async () => {
  const battle = await play(lair, TERMS);
  expect([battle.phase, battle.me.name, battle.me.info.id, battle.seats.length]).toEqual([
    "running",
    "Ada",
    "ranger",
    lair.pack.encounters.get("dragon-lair").seats.length,
  ]);
  const { x } = battle.me;
  await ticks(battle, 3);
  battle.move(1, 0.3);
  battle.press("attack");
  await battle.next("acknowledged");
  await ticks(battle, 20);
  battle.update();
  expect(battle.me.x).toBeGreaterThan(x);
  const dragon = battle.units.find(({ team }) => team !== battle.me.team);
  for (const { info } of battle.skills)
    await battle.cast(info.id, info.aim === "unit" ? dragon : { x: 1.234, y: 0 });

  battle.pause();
  await expect.poll(() => battle.paused).toBe(true);
  const pausedAt = battle.tick;
  expect(await battle.cast(battle.skills[0].info.id, dragon)).toBe("cannotAct");
  battle.pause(false);
  expect(await battle.next("tick")).toBe(pausedAt + 1);
  expect(await battle.checkSync()).toMatchObject({ same: true });
  expect(await battle.say("hello")).toBe("off");
  await expect(battle.request("cast", { skill: 1 })).rejects.toMatchObject({ code: "badRequest" });

  await battle.leave();
  const file = await battle.replay();
  expect(decodeReplay(file).commands).toBeGreaterThan(battle.skills.length);
  expect(verifyReplay(decodeReplay(file), [])).toMatchObject({ status: "match" });
  expect(auditRun(file, lair, battle.terms)).toMatchObject({ ok: true, result: { reason: "ended" } });
});

test("a win closes the battle, with a plug-in that the worker has brought", async () => {
  const battle = await play(duel, { encounter: "spar" }, [faulty]);
  const closed = battle.next("closed");
  const late = new Promise((resolve) =>
    battle.on("ended", () => resolve(Promise.all([battle.request("totals"), battle.cast("jab")]))),
  );
  expect(await battle.cast("jab", battle.units[1])).toBe("ok");
  expect(await late).toMatchObject([{ seats: [{ damage: 1000 }] }, "ended"]);
  expect([await closed, battle.outcome]).toEqual([null, { winner: 1, reason: "victory", won: true }]);
  const audit = auditRun(await battle.replay(), duel, battle.terms);
  expect(audit).toMatchObject({
    ok: true,
    result: { winner: 1, rewards: [{ player: "player", won: true }] },
  });
});

test("a battle that throws says why, and still gives its replay", async () => {
  const battle = await play(duel, { encounter: "spar" }, [faulty]);
  const closed = battle.next("closed");
  await battle.cast("slip");
  expect((await closed).message).toContain("boom");
  expect(decodeReplay(await battle.replay()).result.reason).toBe("error");
  expect(auditRun(await battle.replay(), duel, battle.terms).ok).toBe(false);
});

test.each([
  [{ encounter: "dragon-liar" }, 'encounter "dragon-liar"'],
  [{ ...TERMS, player: { class: "bard" } }, 'class "bard"'],
  [{ ...TERMS, seed: -1 }, "seed"],
  [{ ...TERMS, pack: { ...bundleOf(lair), rules: 1 } }, "version 1 of the rules"],
  [{ ...TERMS, pack: bundleOf(duel) }, 'needs the plug-in "faulty"'],
  [{ ...TERMS, pack: undefined }, "what fray bundle writes"],
  [{ ...TERMS, class: "ranger" }, 'no option "class"'],
])("a mistake is named: %#", async (options, said) => {
  await expect(play(lair, options)).rejects.toMatchObject({
    code: "badRequest",
    message: expect.stringContaining(said),
  });
});

test("a worker whose script does not load fails the call", async () => {
  const worker = Object.assign(new EventTarget(), {
    postMessage: () => worker.dispatchEvent(new Event("error")),
  });
  await expect(playOffline(worker, { ...TERMS, pack: bundleOf(lair) })).rejects.toThrow(
    "could not be loaded",
  );
});

test("a server gives out its pack only if the pack says so", async () => {
  const pack = writePack();
  const server = await startTestServer({ pack });
  onTestFinished(() => server.stop());
  const fray = await connect(server.url);
  expect((await fray.catalog()).offline).toBe(false);
  await expect(fray.bundle()).rejects.toMatchObject({ code: "forbidden" });
  writeFileSync(join(pack, "settings.yaml"), "settings: { offline: true }");
  await server.server.reload();
  expect(await fray.bundle()).toEqual(bundleOf(await loadPack(pack)));
  expect((await fetch(`${server.url}/bundle`)).status).toBe(401);
});

test("fray bundle writes what is played, and fray replay --terms judges the run", async () => {
  const folder = folderWith({
    "terms.json": `\uFEFF${JSON.stringify({ ...TERMS, seed: 8 })}`,
  });
  const fray = (...args: string[]) => runFray(args, folder);
  await fray("bundle", "--out", "lair.json");
  const battle = await play(lair, {
    ...TERMS,
    pack: JSON.parse(readFileSync(join(folder, "lair.json"), "utf8")),
  });
  await ticks(battle, 5);
  await battle.leave();
  writeFileSync(join(folder, "run.replay"), await battle.replay());
  expect(auditRun(await battle.replay(), lair, TERMS).ok).toBe(true);
  const other = await fray("replay", "run.replay", "--terms", "terms.json");
  expect([other.code, other.stdout]).toEqual([1, "Refused: it was played with another seed than 8.\n"]);
});
