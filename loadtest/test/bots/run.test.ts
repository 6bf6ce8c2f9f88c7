import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { eventually, SDK_PACK } from "../../../client-sdk/test/support/play.ts";
import { runFray, startTestServer, type TestServer } from "../../../server/test/support/server.ts";
import { Bot, runLoad, type LoadOptions, type LoadReport, type LoadScript } from "../../src/index.ts";
import { BadParty, type Misbehaviour } from "../../src/misbehaviour.ts";
import { planScript } from "../../src/script.ts";
import { addTally, emptyTally } from "../../src/tally.ts";

let server: TestServer;
let token: string;

beforeAll(async () => {
  // Only an admin's bots get past these limits.
  server = await startTestServer({ pack: SDK_PACK, signInsPerMinute: 3, joinTimeout: "3s" });
  token = await server.token("admin");
});

afterAll(() => server.stop());

const run = (script: LoadScript, options?: LoadOptions) =>
  runLoad(
    { encounter: "drill", duration: "300ms", ...script },
    { url: server.url, token, workers: 0, ...options },
  );

test("a bot lands hits, and comes back from its drops", async () => {
  const bot = await Bot.connect(server.url, { adminToken: token, think: 20, simulate: { latency: 20 } });
  const battle = await bot.join({ encounter: "drill" });
  await eventually(() => expect(battle.units.some((unit) => unit.hp < unit.maxHp)).toBe(true));
  battle.drop(50);
  await battle.next("status");
  await bot.leave();
  const { counts, failures, hitsByRoom } = bot.takeTally();
  expect(counts).toMatchObject({ joined: 1, joins: 1, reconnects: 1, desyncs: 0 });
  expect(failures).toEqual({});
  expect(hitsByRoom[battle.roomId]).toBeGreaterThan(0);
});

test("private, queued and staff-only rooms all fill", async () => {
  const groups = [{ rooms: 2, spectators: 1 }, { encounter: "bout" }, { encounter: "backstage" }];
  const report = await run({ groups });
  expect(report).toMatchObject({ ok: true, examples: [], bots: 9, joined: 9, failed: 0, desyncs: 0 });
  expect(Object.keys(report.hitsByRoom)).toHaveLength(4);
  expect(report.server!.ticks).toBeGreaterThan(0);
});

test("light bots take their seats, fight without decoding, and leave with their room's first bot", async () => {
  const moved = new Set<number>();
  const stop = new AbortController();
  const running = run({ light: 5, think: "20ms", checkEvery: "0s", duration: "1h" }, { signal: stop.signal });
  const admin = await connect(server.url, { token, storage: null, smooth: false });
  const roomId = await eventually(async () => {
    const { rooms } = await admin.http<{ rooms: { id: string; clients: number }[] }>("GET", "/admin/rooms");
    return rooms.find(({ clients }) => clients === 2)!.id;
  });
  const watched = await admin.spectate(roomId);
  const starts = watched.seats.map(({ unit }) => unit!.x);
  await eventually(() => {
    watched.seats.forEach(({ unit }, seat) => unit!.x !== starts[seat] && moved.add(seat));
    expect(moved.size).toBe(2);
  });
  await watched.leave();
  stop.abort();
  // Only the first checks its state as it leaves.
  expect(await running).toMatchObject({ joined: 2, failed: 0, desyncs: 0, desyncChecks: 1 });
  await expect(run({ light: 1, join: "matchmaking" })).rejects.toThrow(/light bots need/);
});

test("a desync put in on purpose is reported and fails the run", async () => {
  const bot = await Bot.connect(server.url, { adminToken: token, behaviour: "idle" });
  (await bot.join({ encounter: "yard" })).state.units.forEach((unit) => unit.maxHp++);
  await bot.leave();
  expect(bot.takeTally()).toMatchObject({
    counts: { desyncs: 1 },
    examples: [expect.stringMatching(/^Desync in room/)],
  });

  const report = await run({
    think: "10ms",
    behaviour: (battle) => battle.state.units.forEach((unit) => (unit.maxMana = 77)),
  });
  expect(report.ok).toBe(false);
  expect(report.thresholds.filter(({ passed }) => !passed)).toMatchObject([{ metric: "desyncs" }]);
});

test("failures are counted by cause", async () => {
  const report = await run({ rooms: 3 }, { token: undefined });
  expect(report.ok).toBe(false);
  expect(Object.keys(report.failures)).toEqual(["sign-in: rateLimited"]);
  expect(report.server).toBeNull();
});

test("an interrupted run is reported, and does not pass", async () => {
  const stop = new AbortController();
  const report = await run({ duration: "1h" }, { signal: stop.signal, onProgress: () => stop.abort() });
  expect(report).toMatchObject({ ok: false, interrupted: true });
});

test("what every bot would be refused for is said before the run", async () => {
  await expect(run({ encounter: "dril" })).rejects.toThrow(/did you mean "drill"/);
  await expect(run({ bots: 3 })).rejects.toThrow(/has 2 seats/);
  await expect(run({}, { token: await server.token("player") })).rejects.toThrow(/need an admin's token/);
});

test.concurrent.each<Misbehaviour>(["flood", "rubbish", "silent"])(
  "a bot that is %s is thrown out",
  async (kind) => {
    const group = { ...planScript({ encounter: "drill" }).groups[0]!, bots: 1 };
    const party = new BadParty(group, kind, { url: server.url, token });
    const stop = new AbortController();
    const running = party.run(stop.signal, () => undefined);
    const tally = emptyTally();
    await eventually(() => {
      addTally(tally, party.takeTally());
      expect(Object.keys(tally.misbehaviour).join()).toContain(`${kind}: closed with`);
    });
    expect(tally.counts.badJoins).toBeGreaterThan(0);
    stop.abort();
    await running;
  },
);

test("fray load runs a TypeScript script on workers and its own server; a missed threshold fails it", async () => {
  const [script, html, junit] = ["s.ts", "out/r.html", "out/r.xml"].map((name) => join(server.data, name));
  writeFileSync(
    script!,
    `import { defineLoad, wander } from "fray-battle-server/bots";
     export default defineLoad({
       name: "<b>&",
       encounter: "drill",
       behaviour: (_battle, random: () => number) => (console.log("noise"), wander(random)),
       thresholds: { hits: { min: 1 } },
     });`,
  );
  const flags = ["--pack", SDK_PACK, "--rooms", "2", "--workers", "2", "--duration", "1s", "--json"];
  const { code, stdout } = await runFray(["load", script!, ...flags, "--html", html!, "--junit", junit!]);
  const report = JSON.parse(stdout) as LoadReport;
  expect(report).toMatchObject({ ok: false, joined: 4, failed: 0, hits: 0, generator: { workers: 2 } });
  expect(report.bytesPerClientSecond).toBeGreaterThan(0);
  expect(code).toBe(1);
  expect(readFileSync(junit!, "utf8")).toContain('<failure message="hits was 0, and must be at least 1"/>');
  expect(readFileSync(html!, "utf8")).toContain("<svg");
  for (const file of [html!, junit!]) expect(readFileSync(file, "utf8")).not.toContain("<b>&");
}, 180_000);

test.each([
  ["exits", "export default { behaviour: () => process.exit(3) };", "a bot worker exited with 3"],
  [
    "cannot load the script",
    'if (process.argv[1].endsWith("worker.js")) throw new Error("not here");\nexport default {};',
    "not here",
  ],
])("a run fails with the cause when a worker %s", async (name, source, cause) => {
  const script = join(server.data, `${name}.ts`);
  writeFileSync(script, source);
  const options = { url: server.url, token, encounter: "drill", workers: 1 };
  await expect(runLoad(script, options)).rejects.toThrow(cause);
});
