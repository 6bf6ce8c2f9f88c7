// Two nodes behind nginx with the shipped config, on real Redis and PostgreSQL.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { memoryStore } from "../../../client-sdk/test/support/play.ts";
import { runLoad } from "../../../loadtest/src/index.ts";
import { CLOSE_CODES } from "../../../shared/wire/index.ts";
import { BEAT_MS } from "../../src/ops/cluster.ts";
import type { NodeReport } from "../../src/ops/index.ts";
import { signIn, spawnServer, type SpawnedServer } from "../support/server.ts";
import { freePort, startNginx, startPostgres, startRedis, type Service } from "../support/services.ts";
import {
  call,
  clientFor,
  eventually,
  expectTicking,
  packText,
  play,
  win,
  withFault,
  writePack,
  type Player,
} from "./support.ts";

const HOSTS = ["127.0.0.2", "127.0.0.3"];
const pack = writePack();
const nodes: SpawnedServer[] = [];
let players: Player[] = [];
let redis: Service;
let postgres: Service;
let proxy: Service;
let port: number;
let admin: string;

function startNode(host: string, env: Record<string, string> = {}): Promise<SpawnedServer> {
  const args = [
    pack,
    "--host",
    host,
    "--port",
    String(port),
    "--trust-proxy",
    "loopback",
    "--linger",
    "1s",
    "--reconnect-window",
    "15s",
  ];
  const shared = { FRAY_SECRET: "s".repeat(32), FRAY_REDIS_URL: redis.url, FRAY_DATABASE_URL: postgres.url };
  return spawnServer(args, { env: { ...shared, ...env } });
}

const asAdmin = (route: string) => call(proxy.url, route, { token: admin });
const reports = async (): Promise<NodeReport[]> => (await asAdmin("GET /admin/nodes")).json.nodes;
const running = ({ child }: SpawnedServer) => child.exitCode === null && child.signalCode === null;

async function bothKnowEachOther(): Promise<void> {
  for (const { url } of nodes) {
    await eventually(async () => {
      const { json } = await call(url, "GET /admin/nodes", { token: admin });
      expect([json.nodes.filter((node: NodeReport) => node.ready).length, json.silent]).toEqual([2, []]);
    });
  }
}

/** Joins through the proxy, as a game master so as to be able to win, and says which node the battle is on. */
async function join(enter?: Parameters<typeof play>[2], token?: string, url = proxy.url) {
  const player = await play(url, token ?? (await nodes[0]!.token("gm")), enter);
  players.push(player);
  const { host, pathname } = new URL(player.room.connection.url!);
  expect(host).toBe(new URL(url).host);
  return Object.assign(player, { node: pathname.split("/")[1]! });
}

/** Battles on both nodes, as [those on the first, those on the second]. */
async function spread(count: number) {
  const joined = await Promise.all(Array.from({ length: count }, () => join()));
  const [first, second] = nodes.map(({ node }) => joined.filter((player) => player.node === node));
  expect([first!.length > 0, second!.length > 0]).toEqual([true, true]);
  return [first!, second!] as const;
}

async function dropAndReturn({ room }: Player): Promise<void> {
  const back = new Promise<void>((resolve) => room.onReconnect.once(resolve));
  (room.connection.transport as unknown as { ws: { close(code: number): void } }).ws.close(4010);
  await back;
}

async function storedBattles(where = "true"): Promise<string[]> {
  const client = new pg.Client(postgres.url);
  await client.connect();
  const { rows } = await client.query(`select id from battles where ${where}`);
  await client.end();
  return rows.map((row) => row.id);
}

beforeAll(async () => {
  port = await freePort();
  redis = await startRedis();
  postgres = await startPostgres();
  proxy = await startNginx(HOSTS, port);
});

beforeEach(async () => {
  await Promise.all(
    HOSTS.map(
      async (host, at) => (nodes[at] = nodes[at] && running(nodes[at]) ? nodes[at] : await startNode(host)),
    ),
  );
  admin = await nodes[0]!.token("admin");
  await bothKnowEachOther();
}, 120_000);

afterEach(async () => {
  for (const { room, closed } of players) {
    room.reconnection.enabled = false;
    if (closed === null) void room.leave();
  }
  players = [];
  await vi.waitUntil(async () => (await reports()).every((node) => node.battles === 0), 50_000);
  // Until its next beat, a node's peers still count the battles that it had, and would not spread new ones.
  await sleep(1.5 * BEAT_MS);
});

afterAll(async () => {
  await Promise.all(nodes.map((node) => node.stop("SIGKILL")));
  await Promise.all([redis, postgres, proxy].map((service) => service?.stop()));
  rmSync(pack, { recursive: true });
});

test("players join through the one port, spread over both nodes, and reconnect to the right one", async () => {
  const all = (await spread(8)).flat();
  await Promise.all(all.map(dropAndReturn));
  await expectTicking(...all);
  for (const { room, node } of all.slice(0, 4)) {
    const { token } = await signIn(proxy.url);
    expect((await join((client) => client.joinById(room.roomId), token)).node).toBe(node);
  }
});

test("bots play and reconnect through the proxy, on both nodes, with no failure and no desync", async () => {
  const before = await reports();
  const script = { encounter: "spar", rooms: 4, bots: 2, duration: "8s", dropEvery: "2s", checkEvery: "1s" };
  const report = await runLoad(script, { url: proxy.url, token: admin, workers: 0 });
  expect(report).toMatchObject({ joined: 8, failed: 0, desyncs: 0 });
  expect(report.reconnects).toBeGreaterThan(0);
  for (const { id, ticks } of await reports()) {
    expect(ticks).toBeGreaterThan(before.find((node) => node.id === id)!.ticks);
  }
});

test("a crowd that comes through both nodes at once fills rooms", async () => {
  const crowd = Array.from({ length: 16 }, () =>
    join((client) => client.joinOrCreate("battle", { encounter: "spar" })),
  );
  expect(new Set((await Promise.all(crowd)).map(({ room }) => room.roomId)).size).toBe(8);
});

test("a queue forms a match of players who came through different nodes", async () => {
  const matches = nodes.map(async (node) => {
    const token = await node.token("player");
    const queue = await clientFor(proxy.url, token).consumeSeatReservation(
      (await call(node.url, "POST /matchmake/joinOrCreate/queue", { token })).json,
    );
    const { roomId } = await new Promise<{ roomId: string }>((resolve) => queue.onMessage("match", resolve));
    return (await join((client) => client.joinById(roomId), token)).room.roomId;
  });
  expect(new Set(await Promise.all(matches)).size).toBe(1);
});

test("the proxy keeps a node's address to itself, and a client cannot choose its own", async () => {
  for (const path of ["cluster/route", "CLUSTER/route"]) {
    expect((await call(proxy.url, `GET /${path}/${nodes[0]!.node}`)).status).toBe(404);
  }
  await Promise.all(nodes.map((node) => node.stop()));
  await Promise.all(
    HOSTS.map(async (host, at) => (nodes[at] = await startNode(host, { FRAY_SIGN_INS_PER_MINUTE: "5" }))),
  );
  const statuses = new Set<number>();
  for (let claim = 1; claim <= 11; claim++) {
    const headers = { "x-forwarded-for": `192.0.2.${claim}` };
    statuses.add((await call(proxy.url, "POST /auth/guest", { headers })).status);
  }
  expect(statuses).toEqual(new Set([200, 429]));
});

test("an admin's reload reaches every node, and each still gives a running battle's catalog", async () => {
  const catalog = await (await join()).room.request("catalog");
  const [{ pack: old }] = (await reports()) as [NodeReport];
  writePack(packText(200), pack);
  expect((await asAdmin("POST /admin/reload")).json).toMatchObject({
    ok: true,
    nodes: [{ ok: true }, { ok: true }],
  });
  const [first, second] = await reports();
  expect(first!.pack).not.toBe(old);
  expect(second!.pack).toBe(first!.pack);
  for (const { url } of nodes)
    expect((await call(url, `GET /catalog?pack=${old}`, { token: admin })).json).toEqual(catalog);
});

test("draining a node under load fails no join, and stock clients find their battles on the other", async () => {
  const [draining, other] = nodes as [SpawnedServer, SpawnedServer];
  const [fighting] = await spread(6);

  // Players keep coming until the node is gone, and finish their battles. A join that fails, fails the test.
  const arrivals = Array.from({ length: 3 }, async () => {
    const arrived = [];
    while (running(draining)) {
      const drainBegun = draining.logs.some((line) => line.msg === "draining");
      const fray = await connect(proxy.url, { token: await other.token("gm"), storage: null });
      const battle = await fray.create({ encounter: "spar" });
      const dummy = battle.units.find(({ name }) => name === "dummy");
      await eventually(async () => expect(await battle.cast("jab", dummy)).toBe("ok"));
      await eventually(async () => expect((await battle.console("kill dummy")).code).toBe("ok"));
      await eventually(() => expect(battle.loot).toMatchObject({ pending: false, items: [{}] }));
      if (drainBegun) expect(draining.logs.filter((line) => line.battle === battle.id)).toEqual([]);
      await battle.leave();
      arrived.push(battle);
    }
    return arrived;
  });
  const finishing = async () => {
    await expectTicking(...fighting);
    expect((await asAdmin(`POST /admin/nodes/${draining.node}/drain`)).status).toBe(202);
    for (const player of fighting) {
      const { room, token } = player;
      await eventually(() => expect(player.closed).toBe(CLOSE_CODES.moved));
      const back = await join((client) => client.joinById(room.roomId, { resumes: room.sessionId }), token);
      expect([back.node, back.room.state.battle]).toEqual([other.node, room.state.battle]);
      await expectTicking(back);
      await win(back);
      await eventually(() => expect(back.rewards.at(-1)).toMatchObject({ status: "committed", won: true }));
    }
    expect(await draining.exited).toBe(0);
  };
  const [, ...arrived] = await Promise.all([finishing(), ...arrivals]);
  expect(arrived.flat().length).toBeGreaterThanOrEqual(3);
  expect(draining.logs.map((line) => line.msg)).not.toContain("ending battles early");
  expect((await join()).node).toBe(other.node);
});

test("with one node refusing for load, new battles go to the other", async () => {
  await nodes[0]!.stop();
  nodes[0] = await startNode(HOSTS[0]!, { FRAY_SHED_LOAD: "true", ...withFault("busy") });
  await bothKnowEachOther();
  const [busy, other] = nodes as [SpawnedServer, SpawnedServer];
  const [kept] = await spread(2);

  busy.child.kill("SIGUSR2");
  await eventually(async () =>
    expect(await reports()).toContainEqual(expect.objectContaining({ id: busy.node, refusal: "overloaded" })),
  );
  for (let battle = 0; battle < 6; battle++) expect((await join()).node).toBe(other.node);
  await expectTicking(...kept);

  await other.stop();
  await expect(join()).rejects.toMatchObject({ code: 503, message: expect.stringContaining("too busy") });
  await busy.stop();
  nodes[0] = await startNode(HOSTS[0]!);
});

test("a node that freezes while it is asked for a match, and wakes, leaves one battle played and recorded", async () => {
  const [awake, frozen] = nodes as [SpawnedServer, SpawnedServer];
  const before = await storedBattles();
  // With a battle of its own, the first node would rather the second took the next. While it is busy it
  // passes this one on too, and a socket to it then finds no seat.
  const first = await eventually(() => join(undefined, undefined, awake.url));
  frozen.child.kill("SIGSTOP");
  const player = await join(undefined, undefined, awake.url).finally(() => frozen.child.kill("SIGCONT"));
  expect(player.node).toBe(awake.node);
  await bothKnowEachOther();
  await Promise.all([first, player].map(win));
  await eventually(() =>
    expect([first, player].map(({ rewards }) => rewards.at(-1)?.status)).toEqual(["committed", "committed"]),
  );
  await Promise.all(nodes.map((node) => node.stop()));
  // The room that the frozen node opened for nobody may still be open, and is kept only until it closes.
  const played = await storedBattles("id not in (select battle from rooms where played = 0)");
  const added = played.filter((id) => !before.includes(id));
  expect(added.sort()).toEqual([first, player].map(({ room }) => room.state.battle).sort());
  nodes[0] = await startNode(HOSTS[0]!);
});

test("joins through the proxy get past a frozen node", async () => {
  nodes[1]!.child.kill("SIGSTOP");
  const joined = await Promise.all(Array.from({ length: 6 }, () => join())).finally(() =>
    nodes[1]!.child.kill("SIGCONT"),
  );
  expect(new Set(joined.map(({ node }) => node))).toEqual(new Set([nodes[0]!.node]));
});

test("after SIGKILL of one node, the other's battles go on and a join gets a live room within 10 s", async () => {
  const [lost, kept] = await spread(6);
  // Only the dead node's rooms have a free seat, so matchmaking tries those first.
  for (const { room } of kept) await join((client) => client.joinById(room.roomId));
  await eventually(async () =>
    expect(await storedBattles()).toEqual(expect.arrayContaining(lost.map(({ room }) => room.state.battle))),
  );
  await nodes[0]!.stop("SIGKILL");
  const killedAt = performance.now();
  const fresh = await Promise.all([
    join(),
    join((client) => client.joinOrCreate("battle", { encounter: "spar" })),
  ]);
  expect(performance.now() - killedAt).toBeLessThan(10_000);
  expect(fresh.map(({ node }) => node)).toEqual([nodes[1]!.node, nodes[1]!.node]);
  await expectTicking(...kept, ...fresh);
  // Its players' sessions are gone, and its rooms are listed under the other node.
  await eventually(() => expect(lost.filter(({ closed }) => closed === null)).toHaveLength(0));
  await eventually(async () =>
    expect((await asAdmin("GET /admin/rooms")).text).not.toContain(nodes[0]!.node),
  );
  for (const { room, token } of lost) {
    const back = await join((client) => client.joinById(room.roomId), token);
    expect(back.room.state.battle).toBe(room.state.battle);
  }
});

test("through a restart of Redis battles go on, and matchmaking recovers", async () => {
  const all = (await spread(4)).flat();
  await redis.pause();
  try {
    await eventually(async () =>
      expect((await call(proxy.url, "GET /readyz")).json.reason).toBe("redisDown"),
    );
    await expect(join()).rejects.toMatchObject({ code: 503 });
    await Promise.all(all.map(dropAndReturn));
    await expectTicking(...all);
  } finally {
    await redis.resume();
  }
  await bothKnowEachOther();
  // It came back empty, and the rooms are listed again.
  for (const { room, node } of all) {
    expect((await eventually(() => join((client) => client.joinById(room.roomId)))).node).toBe(node);
  }
  await expectTicking(...all, ...(await spread(4)).flat());
});

test.each([
  ["down", () => redis.pause(), () => redis.resume()],
  ["frozen", () => redis.signal("SIGSTOP"), () => redis.signal("SIGCONT")],
])(
  "with Redis %s, the SDK gets back into its battle after a drop and a page reload",
  async (_how, fail, mend) => {
    const pages = Array.from({ length: 6 }, () => ({ storage: memoryStore() }));
    const battles = await Promise.all(
      pages.map(async (page) => (await connect(proxy.url, page)).create({ encounter: "spar" })),
    );
    const units = battles.map(({ id, me }) => [id, me!.id]);
    await fail();
    try {
      for (let round = 0; round < 2; round++) {
        for (const battle of battles) battle.drop();
        await eventually(() =>
          expect(battles.map(({ status }) => status)).toEqual(Array(6).fill("connected")),
        );
      }
      // The old pages' sockets are still open.
      const resumed = await Promise.all(
        pages.map(async (page) => (await (await connect(proxy.url, page)).resume())!),
      );
      battles.push(...resumed);
      await Promise.all(resumed.map((battle) => battle.next("tick")));
      expect(resumed.map(({ id, me }) => [id, me!.id])).toEqual(units);
    } finally {
      await mend();
      await Promise.all(battles.map((battle) => battle.leave()));
    }
  },
);

test("on SIGTERM with Redis down, a node saves its battles and exits", async () => {
  const [fighting] = await spread(4);
  await redis.pause();
  try {
    nodes[0]!.child.kill("SIGTERM");
    await Promise.all(fighting.map(win));
    expect(await nodes[0]!.exited).toBe(0);
  } finally {
    await redis.resume();
  }
  for (const { token } of fighting) {
    expect((await call(proxy.url, "GET /profile", { token })).json.data.inventory).toHaveLength(1);
  }
});

test("a node with Redis and no shared secret or database refuses to start", async () => {
  await expect(spawnServer(["--redis-url", redis.url])).rejects.toThrow(
    /--secret .* is needed with Redis.*\n--database-url .* is needed with Redis/,
  );
});
