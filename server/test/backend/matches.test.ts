// A backend on the typed client, and players on the SDK, against one node.
import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { connect } from "../../../client-sdk/src/index.ts";
import { type Backend, connectBackend } from "../../src/backend/index.ts";
import { ROUTES } from "../../src/backend/openapi.ts";
import { matchResultSchema } from "../../src/backend/schemas.ts";
import { kept } from "../moving/site.ts";
import { bossOf, logged, ticking, verdictOn } from "../moving/support.ts";
import { call, clientFor, eventually, writePack } from "../ops/support.ts";
import { startTestServer, type TestServer } from "../support/server.ts";
import { ADA, joinWith, PACK, resultOf } from "./support.ts";

let server: TestServer;
let fray: Backend;
let token: string;
let url: string;

beforeAll(async () => {
  server = await startTestServer({ pack: writePack(PACK), reconnectWindow: 1 });
  ({ url } = server);
  token = await server.token("service");
  fray = connectBackend(url, { token, retryFor: 0 });
});
afterAll(() => server.stop());

const raid = (players: string[], more = {}) =>
  fray.createMatch({ encounter: "raid", players: players.map((id) => ({ id })), ...more });
const statusOf = async (id: string) => (await fray.getMatch(id)).status;
const post = (body: unknown) => call(url, "POST /matches", { token, body });
const opened = () => logged(server, "battle opened").length;

test("a party plays its own characters, and the backend hears how it went", async () => {
  const metadata = { lobby: [7, null] };
  const players = [ADA, { id: "bob", name: "bob@example.com" }];
  const match = await fray.createMatch({
    id: "m-1",
    encounter: "raid",
    seed: 7,
    vars: { difficulty: 3 },
    metadata,
    players,
  });
  const ada = await joinWith(url, match, "ada");
  const bob = await joinWith(url, match, "bob", true);
  expect([ada.me!.name, ada.me!.maxHp, bob.me!.name]).toEqual(["Ada", 4321, "Player"]);
  expect(ada.skills.map(({ info }) => info.id)).toEqual(["slay"]);
  expect([await bob.start(), await statusOf("m-1"), ada.tick]).toEqual(["notHost", "waiting", 0]);

  await bob.ready();
  await ticking(ada, bob);
  expect(await statusOf("m-1")).toBe("running");
  for (const id of ["paid-1", "paid-1"]) await fray.signal("m-1", { id, name: "harder", numbers: [2] });
  await bob.leave();
  expect(await ada.cast("slay", bossOf(ada))).toBe("ok");

  const result = await resultOf(fray, "m-1");
  expect(matchResultSchema.parse(result)).toEqual(result);
  expect(result).toMatchObject({
    id: "m-1",
    battle: ada.id,
    reason: "victory",
    winner: 1,
    metadata,
    vars: { difficulty: 5 },
  });
  expect(result.players).toMatchObject([
    {
      id: "ada",
      won: true,
      damage: 1_000_000,
      kills: 1,
      left: false,
      resources: { potions: 1 },
      loot: [{ item: "charm" }],
    },
    { id: "bob", arrived: true, damage: 0, left: true, loot: [] },
  ]);
  expect(await verdictOn({ dataDir: server.data }, result.battle)).toBe("match");
  await expect(fray.signal("m-1", { name: "harder" })).rejects.toMatchObject({ status: 409 });
});

describe("at its start timeout", () => {
  test("trees play the absent, who may still come", async () => {
    const match = await raid(["ada", "bob"], { startTimeout: "100ms" });
    const ada = await joinWith(url, match, "ada");
    await eventually(() => expect(ada.tick).toBeGreaterThan(ada.catalog.tickRate));
    await joinWith(url, match, "bob");
    const { status, result } = await fray.endMatch(match.id);
    expect([status, result!.reason, result!.players[1]!.arrived]).toEqual(["ended", "ended", true]);
    expect(result!.players[1]!.secondsAbsent).toBeGreaterThan(0);
  });

  test("it is cancelled if so asked, and the result says who never came", async () => {
    const match = await raid(["ada", "bob"], { onTimeout: "cancel", startTimeout: 0.1 });
    const result = await resultOf(fray, match.id);
    expect(result).toMatchObject({
      reason: "cancelled",
      cause: expect.stringContaining("in time"),
      seconds: 0,
    });
    expect([await statusOf(match.id), result.players.map(({ arrived }) => arrived)]).toEqual([
      "cancelled",
      [false, false],
    ]);
  });

  test("one without an end is given one when nobody is there", async () => {
    const { id } = await fray.createMatch({ encounter: "plaza", startTimeout: 0, players: [{ id: "ada" }] });
    expect(await resultOf(fray, id)).toMatchObject({ reason: "ended", cause: "everyone had gone" });
  });
});

test("cancelling tells those who wait, and can be repeated", async () => {
  const match = await raid(["ada", "bob"]);
  const ada = await joinWith(url, match, "ada");
  const ended = await fray.endMatch(match.id);
  expect([ended.status, await fray.endMatch(match.id)]).toEqual(["cancelled", ended]);
  await eventually(() => expect(ada.outcome).toMatchObject({ reason: "ended" }));
  await expect(fray.getMatch("none")).rejects.toMatchObject({ status: 404 });
});

test("a seat is freed for good and filled again, and a player who left may return", async () => {
  const match = await raid(["eve/1", "bob", "cat"], { startTimeout: 0 });
  const [eve, bob] = [await joinWith(url, match, "eve/1"), await joinWith(url, match, "bob")];
  await expect(fray.addPlayer(match.id, ADA)).rejects.toMatchObject({ status: 409 });
  for (let times = 0; times < 2; times++) await fray.removePlayer(match.id, "eve/1");
  await eventually(() => expect(eve.status).toBe("closed"));
  await expect(joinWith(url, match, "eve/1")).rejects.toThrow("removed");
  await expect(fray.addPlayer(match.id, { id: "eve/1" })).rejects.toMatchObject({ status: 409 });
  await expect(fray.removePlayer(match.id, "nobody")).rejects.toMatchObject({ status: 404 });
  await expect(fray.addPlayer(match.id, { ...ADA, class: "clerk" })).rejects.toMatchObject({ status: 422 });
  await expect(fray.signal(match.id, { name: "hardr" })).rejects.toMatchObject({
    status: 422,
    message: expect.stringContaining('did you mean "harder"'),
  });
  await expect(fray.signal(match.id, { name: "win", player: "bobb" })).rejects.toThrow('did you mean "bob"');

  const add = (body: object) => call(url, `POST /matches/${match.id}/players`, { token, body });
  await bob.leave();
  const [added, renewed] = [await add(ADA), await add({ id: "bob", class: "cleric" })];
  expect([added.status, renewed.status]).toEqual([201, 200]);
  const tickets = { ada: added.json.ticket, bob: renewed.json.ticket };
  expect((await joinWith(url, { ...match, tickets }, "ada")).me!.maxHp).toBe(4321);
  expect((await joinWith(url, { ...match, tickets }, "bob")).me!.info.id).toBe("knight");

  await fray.signal(match.id, { name: "win" });
  const { players, battle } = await resultOf(fray, match.id);
  expect(players.map(({ id, won, left }) => [id, won, left])).toEqual([
    ["ada", true, false],
    ["bob", true, false],
    ["cat", true, false],
    ["eve/1", false, true],
  ]);
  expect(await verdictOn({ dataDir: server.data }, battle)).toBe("match");
});

test("no player's id turns their removal into the end of the match", async () => {
  await expect(raid([".."])).rejects.toMatchObject({ status: 422 });
  const { id } = await raid(["ada"]);
  for (const player of ["..", ".", "", "../.."])
    await expect(fray.removePlayer(id, player)).rejects.toMatchObject({ status: 404 });
  expect(await statusOf(id)).toBe("waiting");
});

test("a number that is none is refused, and not taken as left out", async () => {
  const match = { encounter: "raid", players: [{ id: "ada", stats: { maxHp: NaN } }] };
  for (const backend of [fray, server.server])
    await expect(backend.createMatch(match)).rejects.toThrow("maxHp: must be a finite number, got NaN");
});

describe("a ticket", () => {
  const routes = [...Object.values(ROUTES), { method: "get", path: "/openapi.json" }].map(
    ({ method, path }) => `${method.toUpperCase()} ${path.replace("{id}", "m-1").replace("{player}", "ada")}`,
  );

  test("seats a stock client as the class that the backend chose", async () => {
    const { roomId, tickets } = await raid(["ada"]);
    const room = await clientFor(url, tickets.ada!).joinById(roomId, { class: "cleric", team: 2 });
    await eventually(() => expect(room.state.tick).toBeGreaterThan(0));
    expect((await room.request("cast", { skill: "slay" })).code).toBe("unknown");
    const gm = kept(await (await connect(url, { token: await server.token("gm") })).spectate(roomId));
    expect(gm.units.map(({ info }) => info.id)).toEqual(["knight", "knight", "knight", "ogre"]);
    await room.leave();
  });

  test("opens no other match, room or route", async () => {
    const [own, other] = [await raid(["ada"]), await raid(["ada"])];
    const ticket = own.tickets.ada!;
    const client = clientFor(url, ticket);
    const tries = [
      client.joinById(other.roomId),
      client.joinById(own.roomId, { spectate: true }),
      client.create("battle", { encounter: "open" }),
      client.joinOrCreate("battle", { encounter: "open" }),
      client.joinOrCreate("queue"),
      client.create("workbench"),
    ];
    expect(await Promise.all(tries.map((joining) => joining.catch(({ code }) => code)))).toEqual(
      tries.map(() => 403),
    );
    for (const route of [
      ...routes,
      "GET /catalog",
      "GET /profile",
      "GET /replays",
      "GET /metrics",
      "GET /admin/rooms",
    ])
      expect([route, (await call(url, route, { token: ticket })).status]).toEqual([route, 403]);
    expect((await call(url, "POST /auth/guest", { token: ticket })).status).toBe(401);

    const [header, claims, signature] = ticket.split(".");
    const edited = Buffer.from(claims!, "base64url").toString().replace(own.roomId, other.roomId);
    const forged = [header, Buffer.from(edited).toString("base64url"), signature].join(".");
    await expect(clientFor(url, forged).joinById(other.roomId)).rejects.toMatchObject({ code: 401 });
  });

  test("is the only way to a seat", async () => {
    const [{ roomId }, watched] = [await raid(["ada"]), await raid(["ada"], { spectators: true })];
    const as = async (role: "player" | "admin", id: string) => clientFor(url, await server.token(role, id));
    const [namesake, stranger, admin] = [
      await as("player", "ada"),
      await as("player", "eve"),
      await as("admin", "root"),
    ];
    const tries = [
      ...[namesake, stranger, admin].map((client) => client.joinById(roomId)),
      namesake.joinById(watched.roomId, { spectate: true }),
      stranger.joinById(roomId, { spectate: true }),
      stranger.joinOrCreate("battle", { encounter: "raid" }),
      admin.create("battle", { encounter: "raid", private: true }),
    ];
    expect(await Promise.all(tries.map((joining) => joining.catch(({ code }) => code)))).toEqual(
      tries.map(() => 403),
    );
    await (await stranger.joinById(watched.roomId, { spectate: true })).leave();
  });

  test("expires unless it has been used", async () => {
    const match = await raid(["ada", "bob"]);
    await (await joinWith(url, match, "ada")).leave();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 361_000 });
    try {
      await expect(joinWith(url, match, "bob")).rejects.toThrow("expired");
      expect((await joinWith(url, match, "ada")).me).not.toBeNull();
    } finally {
      vi.useRealTimers();
    }
  });

  test("and a player's, a game master's or no token call no backend route; the service's plays nothing", async () => {
    const callers = {
      401: [undefined],
      403: [(await server.guest()).token, await server.token("gm"), await server.token("metrics")],
    };
    for (const [status, tokens] of Object.entries(callers))
      for (const route of routes)
        for (const other of tokens)
          expect([route, (await call(url, route, { token: other })).status]).toEqual([route, Number(status)]);
    await expect(clientFor(url, token).create("battle", { encounter: "open" })).rejects.toMatchObject({
      code: 403,
    });
    expect((await call(url, "GET /admin/rooms", { token })).status).toBe(403);
    expect((await call(url, "GET /results", { token: await server.token("admin") })).status).toBe(200);
  });
});

describe("POST /matches", () => {
  test("makes one match however often, and at once, it is repeated", async () => {
    const before = opened();
    const answers = await Promise.all(
      Array.from({ length: 12 }, () => post({ id: "once", encounter: "raid", players: [ADA] })),
    );
    answers.push(await post({ players: [{ ...ADA, team: null }], encounter: "raid", id: "once" }));
    expect(answers.map(({ status }) => status).sort()).toEqual([...Array(12).fill(200), 201]);
    expect([new Set(answers.map(({ json }) => json.roomId)).size, opened() - before]).toEqual([1, 1]);
    expect((await post({ id: "once", encounter: "raid" })).status).toBe(409);
    expect((await joinWith(url, answers.at(-1)!.json, "ada")).me!.name).toBe("Ada");
  });

  test("lists every mistake, refuses what is too large, and leaves nothing behind", async () => {
    const before = opened();
    const body = { id: "bad", encounter: "raid" };
    const rounded = { slot: "ring", stats: { critChance: 0.05 } };
    const wrong = await post({
      ...body,
      seed: -1,
      ontimeout: "play",
      players: [{ id: "a", class: "knigt", items: [rounded] }, {}],
    });
    expect([wrong.status, wrong.json.problems]).toEqual([
      422,
      expect.arrayContaining([
        { path: "seed", message: "must be at least 0, got -1" },
        { path: "ontimeout", message: 'unknown field "ontimeout"; did you mean "onTimeout"?' },
        { path: "players.0.class", message: 'unknown class "knigt"; did you mean "knight"?' },
        { path: "players.0.items.0.stats.critChance", message: expect.stringContaining("rounded down") },
        { path: "players.1.id", message: 'missing field "id"' },
      ]),
    ]);

    const refusals: [body: unknown, status: number, says: string][] = [
      ["{", 400, "not a JSON object"],
      [[], 400, "a JSON object"],
      [{ ...body, encounter: "riad" }, 422, 'did you mean "raid"'],
      [{ ...body, id: "../x" }, 422, "id: must be"],
      [{ ...body, startTimeout: "soon" }, 422, "startTimeout: must be a time"],
      [{ ...body, players: [null, 7, { id: "a\0" }] }, 422, "players.2.id"],
      [{ ...body, players: ["a", "b", "c", "d"].map((id) => ({ id })) }, 422, "no seat left"],
      [{ ...body, players: Array(20_000).fill({ id: "a" }) }, 422, "has 20000 entries"],
      [{ ...body, players: [{ id: "a", buffs: [{ buff: "veteran", stacks: 5 }] }] }, 422, "at most 1, got 5"],
      ['{"encounter":"raid","metadata":{"user":76561198012345679}}', 422, "metadata.user: is too large"],
      [{ ...body, metadata: "x".repeat(20_000) }, 422, "metadata: must be at most"],
      [`{"encounter":"raid","metadata":${"[".repeat(50_000)}${"]".repeat(50_000)}}`, 422, "nested more than"],
      [{ ...body, metadata: "x".repeat(300_000) }, 413, "larger than"],
    ];
    for (const [sent, status, says] of refusals)
      expect((await post(sent)).json).toMatchObject({ code: status, error: expect.stringContaining(says) });
    await expect(fray.getMatch("bad")).rejects.toMatchObject({ status: 404 });
    expect([opened() - before, (await post(body)).status]).toEqual([0, 201]);
  });
});

test("results come in pages, in order, and a cursor of another store is refused", async () => {
  const { next } = await fray.results({ limit: 500 });
  const ids = ["r-3", "r-1", "r-2"];
  for (const id of ids) await fray.endMatch((await raid([], { id })).id);
  const first = await fray.results({ after: next, limit: 2 });
  const second = await server.server.results({ after: first.next });
  expect([...first.results, ...second.results].map(({ id }) => id)).toEqual(ids);
  expect(await fray.results({ after: second.next })).toEqual({ results: [], next: second.next });
  expect(await fray.results(JSON.parse('{ "after": null }'))).toEqual(await fray.results());
  await expect(fray.results({ after: "99999" })).rejects.toMatchObject({ status: 409 });
  await expect(fray.results({ after: "x" })).rejects.toMatchObject({ status: 422 });
});

test("the OpenAPI document has every route and the webhook, and its schemas take what the server does", async () => {
  const { json: document } = await call(url, "GET /openapi.json", { token });
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  const { paths, webhooks } = validator.resolveRefs() as typeof document;
  expect(Object.values(paths).flatMap((path) => Object.keys(path as object))).toHaveLength(7);

  const schemaOf = (operation: typeof document) =>
    z.fromJSONSchema(operation.requestBody.content["application/json"].schema);
  const { id: _id, ...player } =
    paths["/matches"].post.requestBody.content["application/json"].schema.properties.players.items.properties;
  expect(Object.keys(player)).toEqual([
    "name",
    "team",
    "class",
    "stats",
    "skills",
    "buffs",
    "items",
    "resources",
  ]);
  const request = schemaOf(paths["/matches"].post);
  expect(
    [{ encounter: "raid", startTimeout: "2m" }, { encounter: "raid", seed: "x" }, {}].map(
      (body) => request.safeParse(body).success,
    ),
  ).toEqual([true, false, false]);
  const data = (await fray.endMatch((await raid(["ada"])).id)).result!;
  expect(
    schemaOf(webhooks["match.ended"].post).parse({ type: "match.ended", timestamp: data.endedAt, data }),
  ).toMatchObject({ data });
});
