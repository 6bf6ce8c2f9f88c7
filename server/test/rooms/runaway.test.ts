import { expect, onTestFinished, test, vi } from "vitest";
import { RUNAWAY_PACKS } from "../../../loadtest/bench/runaway-packs.ts";
import { decodeReplay, verifyReplay } from "../../src/replay/index.ts";
import { ThreadShare, type DearBattles } from "../../src/rooms/battle/thread-share.ts";
import { readStoredReplay } from "../../src/store/stored-replay.ts";
import { folderWith } from "../support/packs.ts";
import { bossOf, eventually, lootOf, serve } from "./players.ts";
import { roomOf } from "./support.ts";

test.each([
  ["Thorns, 22 units", "buffs.thorns"],
  ["Self-cast, 52 units", "skills.again"],
])(
  "%s: the battle ends, its player and the log are told why, and a calm one goes on",
  async (name, culprit) => {
    const warned = vi.spyOn(console, "warn");
    onTestFinished(() => warned.mockRestore());
    const server = await serve({ pack: folderWith({ "pack.yaml": RUNAWAY_PACKS[name]! }) });
    const calm = await (await server.guest()).create({ encounter: "calm" });
    const bad = await (await server.guest()).create({ encounter: "bad" });
    const ending = { reason: "runaway", cause: expect.stringContaining(culprit), winner: null };
    expect(await lootOf(bad)).toEqual([]);
    expect(bad.outcome).toMatchObject(ending);
    expect(server.logged("battle ended")).toMatchObject([ending]);
    expect(await bad.checkSync()).toMatchObject({ same: true });
    // The encoder warns here of a patch that overflows its buffer.
    expect(warned).not.toHaveBeenCalled();
    await calm.next("tick");
    expect(calm.outcome).toBeNull();
  },
);

test("a battle within its budget that takes too long is slowed, then ended unpaid, and its replay agrees", async () => {
  const server = await serve();
  const fray = await server.guest();
  const [slow, calm] = [await fray.create({ encounter: "raid" }), await fray.create({ encounter: "raid" })];
  await slow.cast("hack", bossOf(slow));
  await slow.cast("curse", bossOf(slow));

  // A clock by which each hit of the curse takes 120 ms, where the five ticks between them have 83.
  const now = performance.now.bind(performance);
  let lost = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + lost);
  const usage = vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: lost * 1000, system: 0 }));
  onTestFinished(() => [clock, usage].forEach((spy) => spy.mockRestore()));
  const { battle } = roomOf(slow.roomId).live;
  battle.watch({ hit: () => void (lost += 120) });

  await eventually(() => expect(slow.outcome).not.toBeNull());
  expect(slow.outcome).toMatchObject({ reason: "runaway", cause: expect.stringMatching(/^buffs.rot took/) });
  expect(server.logged("battle ended")).toMatchObject([{ reason: "runaway", cause: slow.outcome!.cause }]);
  expect([await lootOf(slow), calm.outcome]).toEqual([[], null]);
  expect((await fray.profile.history()).data!.battles).toMatchObject([{ reason: "runaway", loot: [] }]);
  const replay = decodeReplay((await readStoredReplay({ dataDir: server.data }, slow.id))!);
  expect(verifyReplay(replay, []).status).toBe("match");
});

/** Runs battles whose ticks cost so much for 20 s. Gives each one's ticks, and whether it was stopped. */
function run(...costs: (((tick: number) => number) & { weight?: number; cpuMs?: number })[]) {
  const dear: DearBattles = new Set();
  const battles = costs.map((cost) => ({
    cost,
    share: new ThreadShare(dear, 50, cost.weight),
    ticks: 0,
    stopped: false,
  }));
  for (let period = 0; period < 400; period++) {
    for (const battle of battles) {
      if (battle.stopped || !battle.share.admit()) continue;
      battle.stopped = battle.share.spent;
      if (battle.stopped) battle.share.close();
      else battle.share.charge(battle.cost(battle.ticks++), battle.cost.cpuMs);
    }
  }
  return battles.map(({ ticks, stopped }) => ({ ticks, stopped }));
}

test("a battle whose ticks are long only because the machine is starved is slowed, and not stopped", () => {
  const [starved, runaway] = run(
    Object.assign(() => 100, { cpuMs: 10 }),
    Object.assign(() => 100, { cpuMs: 30 }),
  );
  expect([starved!.stopped, runaway!.stopped]).toEqual([false, true]);
  expect(starved!.ticks).toBeLessThan(200);
});

test("only the battle that is over its share misses ticks", () => {
  const [cheap, heavy, runaway] = run(
    () => 1,
    () => 20,
    () => 100,
  );
  expect([cheap, heavy]).toEqual(Array(2).fill({ ticks: 400, stopped: false }));
  // A quarter of the ticks of 5 s, and the two of its burst.
  expect(runaway).toEqual({ ticks: expect.toSatisfy((ticks) => ticks >= 25 && ticks <= 28), stopped: true });
});

test("a siege has the share that it was admitted for, and on a slow machine is slowed but not ended", () => {
  const siege = (ms: number) => run(Object.assign(() => ms, { weight: 65 }))[0];
  expect(siege(38)).toEqual({ ticks: 400, stopped: false });
  expect(siege(80)).toEqual({
    ticks: expect.toSatisfy((ticks) => ticks > 200 && ticks < 215),
    stopped: false,
  });
  expect(siege(300)!.stopped).toBe(true);
});

test("many dear battles have half of the thread between them", () => {
  const battles = run(...Array(8).fill(() => 100));
  expect(battles.every(({ stopped }) => stopped)).toBe(true);
  expect(battles.reduce((ms, { ticks }) => ms + (ticks - 2) * 100, 0)).toBeLessThanOrEqual(2500 + 8 * 100);
});

test("a process that stood still in the middle of a tick does not end that battle", () => {
  const [battle] = run((tick) => (tick === 10 ? 20_000 : 1));
  expect(battle).toEqual({ ticks: expect.toSatisfy((ticks) => ticks >= 380), stopped: false });
});
