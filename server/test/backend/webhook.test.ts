import { expect, onTestFinished, test, vi } from "vitest";
import { createStudio } from "../../examples/backend/studio.ts";
import { parseSettings } from "../../src/ops/settings.ts";
import { publishInterrupted } from "../../src/store/results.ts";
import { prune } from "../../src/store/retention.ts";
import { kept, site } from "../moving/site.ts";
import { bossOf, logged, ticking } from "../moving/support.ts";
import { call, eventually, metric } from "../ops/support.ts";
import { itemRows, query } from "../store/support.ts";
import { freePort } from "../support/services.ts";
import {
  ADA,
  EXAMPLE_PACK,
  expectExampleToPay,
  goldOf,
  joinWith,
  PACK,
  receiver,
  resultOf,
  SECRET,
} from "./support.ts";

const place = () => site({ "pack.yaml": PACK });
const hook = ({ url }: { url: string }) => ({ webhookUrl: url, webhookSecret: SECRET });

test("results that are refused, redirected or never answered delay no other, and come again the same", async () => {
  let mended = false;
  const studio = await receiver(({ data: { id } }, response) => {
    if (mended || !/^(refused|moved|hung)/.test(id)) response.end();
    else if (id !== "hung") response.writeHead(id === "moved" ? 307 : 500, { location: "/there" }).end();
  });
  const fray = await (await place()).start(hook(studio));
  const end = async (id: string) =>
    fray.server.endMatch((await fray.server.createMatch({ id, encounter: "raid" })).id);
  for (const id of ["hung", "moved", "refused"]) await end(id);
  const { result } = await end("fine");
  await eventually(() => expect(studio.about("fine")).toHaveLength(1));
  expect(studio.about("fine")[0]!.event).toEqual({
    type: "match.ended",
    timestamp: result!.endedAt,
    data: result,
  });

  const token = await fray.token("metrics");
  const read = (name: string) => metric(fray.url, token, `fray_webhook_${name}`);
  await eventually(async () => expect(await read("undelivered")).toBe(3));
  expect(await read("oldest_seconds")).toBeGreaterThan(0);
  expect(await read("failures_total")).toBeGreaterThan(1);
  expect(logged(fray, "the webhook did not take a result, which will be posted again")).toHaveLength(1);
  mended = true;
  await eventually(async () =>
    expect([await read("undelivered"), await read("deliveries_total")]).toEqual([1, 3]),
  );
  for (const id of ["refused", "moved"]) expect(studio.about(id).at(-1)).toEqual(studio.about(id)[0]);
  expect([studio.about("fine").length, new Set(studio.posts.map(({ id }) => id)).size]).toEqual([1, 4]);
});

test("a result outlives its node and a receiver that is down; a player's own battle is posted too", async () => {
  const [studio, here] = [await receiver(), await place()];
  await studio.down();
  const first = await here.start(hook(studio));
  const battle = kept(await (await here.guest()).create({ encounter: "open" }));
  expect(await battle.cast("jab", bossOf(battle))).toBe("ok");
  await battle.leave();
  await eventually(async () => expect((await first.server.results()).results).toHaveLength(1));
  await first.stop();

  await studio.up();
  await here.start(hook(studio));
  await eventually(() => expect(studio.posts).toHaveLength(1));
  expect(studio.posts[0]!.event.data).toMatchObject({
    id: battle.id,
    reason: "ended",
    players: [{ damage: 1, left: true }],
  });
});

test("with --no-profiles loot is only reported", async () => {
  const here = await place();
  const { server, url, guest } = await here.start({ profiles: false });
  const match = await server.createMatch({ encounter: "raid", players: [ADA] });
  const ada = await joinWith(url, match, "ada");
  await ticking(ada);
  await ada.cast("slay", bossOf(ada));
  expect((await resultOf(server, match.id)).players[0]!.loot).toMatchObject([{ item: "charm" }]);
  expect([await itemRows(here.address), (await call(url, "GET /profile", await guest())).status]).toEqual([
    [],
    404,
  ]);
});

test("a match whose node is lost under --no-resume is told as interrupted, and old results are deleted openly", async () => {
  const here = await place();
  const { server } = await here.start({ resume: false });
  for (const id of ["old", "lost"]) await server.createMatch({ id, encounter: "raid", players: [ADA] });
  await server.endMatch("old");
  const { next } = await server.results();
  const later = async (minutes: number, work: Parameters<typeof query>[1]) => {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + minutes * 60_000 });
    await query(here.address, work).finally(() => vi.useRealTimers());
  };
  await later(1, publishInterrupted);
  expect((await server.getMatch("lost")).status).toBe("waiting");
  for (let times = 0; times < 2; times++) await later(3, publishInterrupted);
  const { results } = await server.results({ after: next });
  expect(results).toMatchObject([
    { id: "lost", reason: "interrupted", players: [{ id: "ada", team: 1, won: false }] },
  ]);

  await later(25 * 60, (db) => prune(db, { historyDays: 1, replayDays: 1, replayCount: 1 }));
  // "0" is what a store gives that has no result yet.
  for (const after of [next, "0"])
    await expect(server.results({ after })).rejects.toMatchObject({ status: 410 });
  await expect(server.getMatch("old")).rejects.toMatchObject({ status: 404 });
  expect(await server.results()).toEqual({ results: [], next: "2" });
});

test.each([
  [{ webhookUrl: "http://127.0.0.1:1" }, "--webhook-secret"],
  [{ webhookSecret: SECRET }, "--webhook-url"],
  [{ ...hook({ url: "http://a:b@127.0.0.1:1" }) }, "no user or password"],
  [{ ...hook({ url: "http://127.0.0.1:1" }), webhookSecret: "whsec_c2hvcnQ=" }, "at least 24 bytes"],
])("a webhook that could not work stops the start: %j", (settings, says) => {
  expect(() => parseSettings(settings)).toThrow(says);
});

test("the example makes a match, and pays its winners once", async () => {
  const port = await freePort();
  const studioUrl = `http://127.0.0.1:${port}`;
  const fray = await (
    await place()
  ).start({ pack: EXAMPLE_PACK, profiles: false, ...hook({ url: `${studioUrl}/fray` }) });
  const env = {
    BATTLE_URL: fray.url,
    SERVICE_TOKEN: await fray.token("service"),
    FRAY_WEBHOOK_SECRET: SECRET,
  };
  for (const [name, value] of Object.entries({ ...env, PORT: String(port), STUDIO_DB: ":memory:" }))
    vi.stubEnv(name, value);
  const { server } = await import("../../examples/backend/main.ts");
  onTestFinished(() => void server.close());
  await expectExampleToPay(fray.url, studioUrl);

  const data = await resultOf(fray.server, "fight-1");
  const unsigned = { type: "match.ended", data: { ...data, id: "made-up" } };
  expect((await call(studioUrl, "POST /fray", { body: unsigned })).status).toBe(401);
  await query({ dataDir: fray.data }, (db) => db.updateTable("results").set({ due_at: 0 }).execute());
  const token = await fray.token("metrics");
  await eventually(async () =>
    expect(await metric(fray.url, token, "fray_webhook_deliveries_total")).toBe(2),
  );
  expect(await goldOf(studioUrl)).toEqual([100, 100]);
});

test("the example catches up from a store that has been restored, and from one that has forgotten its cursor", async () => {
  const fray = await (await place()).start();
  const asked = vi.spyOn(fray.server, "results");
  const studio = createStudio(fray.server, SECRET);
  const end = async () => fray.server.endMatch((await fray.server.createMatch({ encounter: "raid" })).id);
  const forget = (stored: number) =>
    query({ dataDir: fray.data }, async (db) => {
      await db.deleteFrom("results").execute();
      await db.updateTable("feed").set({ stored }).execute();
    });
  await Promise.all([end(), end()]);
  await studio.catchUp();

  for (const [stored, status] of [
    [0, 409],
    [5, 410],
  ] as const) {
    await forget(stored);
    await end();
    asked.mockClear();
    await studio.catchUp();
    expect(asked.mock.settledResults).toMatchObject([
      { value: { status } },
      { value: { results: [{ reason: "cancelled" }], next: String(stored + 1) } },
      { value: { results: [] } },
    ]);
  }
});

test("a backlog of many times the posts under way is delivered, each result once", async () => {
  const studio = await receiver();
  const fray = await (await place()).start(hook(studio));
  const { result } = await fray.server.endMatch((await fray.server.createMatch({ encounter: "raid" })).id);
  const rows = Array.from({ length: 200 }, (_, at) => ({
    ...{ position: at + 2, battle: `b${at}`, body: JSON.stringify(result) },
    ...{ stored_at: Date.now(), due_at: at % 2, attempts: at % 2 },
  }));
  const store = { dataDir: fray.data };
  await query(store, (db) => db.insertInto("results").values(rows).execute());
  await eventually(async () =>
    expect(
      await query(store, (db) =>
        db.selectFrom("results").select("battle").where("due_at", "is not", null).execute(),
      ),
    ).toEqual([]),
  );
  expect([studio.posts.length, new Set(studio.posts.map(({ id }) => id)).size]).toEqual([201, 201]);
});
