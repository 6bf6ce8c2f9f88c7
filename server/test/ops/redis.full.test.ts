// One node, and each way in which its Redis can fail.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect as dial, type AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { createServer } from "node:tls";
import { Redis } from "ioredis";
import { jwtVerify } from "jose";
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { folderWith } from "../support/packs.ts";
import { spawnServer, startTestServer } from "../support/server.ts";
import { makeCertificate, startPostgres, startRedis, type Service } from "../support/services.ts";
import { call, eventually, packText } from "./support.ts";

// In this process Fray gets a copy of ioredis that is not Colyseus's, as in a project with another version.
await vi.hoisted(async () => {
  const [{ cpSync }, { register }] = await Promise.all([import("node:fs"), import("node:module")]);
  const modules = new URL("../../../node_modules/", import.meta.url);
  const copy = new URL(".cache/ioredis/", modules);
  cpSync(new URL("ioredis", modules), copy, { recursive: true });
  const hook = `export const resolve = (name, context, next) =>
    next(name === "ioredis" && context.parentURL.includes("/.build/") ? "${copy}built/index.js" : name, context);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
});

const secret = "s".repeat(32);
const postgres = await startPostgres();
afterAll(() => postgres.stop());
let redis: Service;

beforeEach(async () => {
  redis = await startRedis();
  return () => redis.stop();
});

const pack = () => folderWith({ "pack.yaml": packText() });

async function startNode(redisUrl = redis.url, env = {}) {
  const args = [pack(), "--redis-url", redisUrl, "--database-url", postgres.url];
  const node = await spawnServer(args, { env: { FRAY_SECRET: secret, ...env } });
  onTestFinished(async () => void (await node.stop("SIGKILL")));
  return node;
}

async function tell(line: string) {
  const client = new Redis(redis.url);
  const [command = "", ...args] = line.split(" ");
  return client.call(command, ...args).finally(() => client.disconnect());
}

async function join(url: string) {
  const battle = await (await connect(url, { reconnectFor: 0 })).join({ encounter: "spar" });
  onTestFinished(() => battle.leave());
  return battle;
}

test("one error in reply to a listing fails one join", async () => {
  const { url } = await startNode();
  await tell("acl setuser default -hgetall");
  await expect(join(url)).rejects.toMatchObject({ code: "busy" });
  await tell("acl setuser default +hgetall");
  await (await join(url)).next("tick");
});

test.each<[string, () => unknown, () => unknown]>([
  ["frozen", () => redis.signal("SIGSTOP"), () => redis.signal("SIGCONT")],
  [
    "demoted",
    async () => {
      const primary = await startRedis();
      onTestFinished(() => primary.stop());
      await tell(`replicaof 127.0.0.1 ${primary.port}`);
    },
    () => tell("replicaof no one"),
  ],
  ["out of memory", () => tell("config set maxmemory 1"), () => tell("config set maxmemory 0")],
])(
  "a Redis that is %s fails readiness and no battle, and its listing is put right",
  async (_how, fail, mend) => {
    const { url, logs, token } = await startNode();
    const staying = await join(url);
    const leaving = await (await connect(url)).create({ encounter: "spar" });
    const readiness = async () => (await call(url, "GET /readyz")).json;

    await fail();
    await leaving.leave();
    await eventually(async () => expect(await readiness()).toEqual({ ok: false, reason: "redisDown" }));
    await expect(join(url)).rejects.toMatchObject({ code: "busy" });
    await staying.next("tick");

    await mend();
    await eventually(async () => expect(await readiness()).toEqual({ ok: true }));
    await eventually(async () => {
      const { json } = await call(url, "GET /admin/rooms", { token: await token("admin") });
      expect(json.rooms).toMatchObject([{ id: staying.roomId, clients: 1 }]);
    });
    expect((await join(url)).roomId).toBe(staying.roomId);
    expect(logs.filter(({ msg }) => String(msg).startsWith("lost Redis"))).toHaveLength(1);
  },
);

test("a node waits for a Redis that starts after it, and names the cause when it gives up", async () => {
  await redis.pause();
  const settings = { pack: pack(), secret, redisUrl: redis.url, databaseUrl: postgres.url };
  await expect(startTestServer(settings)).rejects.toThrow(/--redis-url.*ECONNREFUSED/);
  const [node] = await Promise.all([startTestServer(settings), sleep(4000).then(redis.resume)]);
  onTestFinished(() => node.stop());
  // It also has another copy of ioredis.
  const battle = await join(node.url);
  expect(await tell("hkeys roomcaches")).toEqual([battle.roomId]);
});

test("nodes on different databases of one Redis are different clusters", async () => {
  const [first, second, other] = await Promise.all(
    [1, 1, 2].map((number) => startNode(`${redis.url}/${number}`)),
  );
  const token = await first!.token("admin");
  const seenBy = async ({ url }: { url: string }) =>
    (await call(url, "GET /admin/nodes", { token })).json.nodes.map(({ id }: { id: string }) => id);
  await eventually(async () => expect(await seenBy(first!)).toEqual([first!.node, second!.node]));
  expect(await seenBy(other!)).toEqual([other!.node]);
});

test("beside a node of version 0.1.0, guests get tokens that it accepts, until it is gone", async () => {
  const { url } = await startNode();
  const checkAsThen = async () => jwtVerify(await (await connect(url)).token(), Buffer.from(secret));
  await tell(
    'publish fray:nodes {"id":"old","address":"127.0.0.1:1","load":0,"refusal":null,"leaving":true}',
  );
  await eventually(checkAsThen);
  await vi.waitFor(() => expect(checkAsThen()).rejects.toThrow("signature"), {
    timeout: 50_000,
    interval: 500,
  });
});

test("rediss:// names the host that it wants", async () => {
  const { cert, key } = makeCertificate(folderWith());
  const front = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (socket) => {
    if ((socket as { servername?: string }).servername !== "localhost") socket.destroy();
    else pipeline(socket, dial(redis.port, "127.0.0.1"), socket, () => {});
  });
  await once(front.listen(0, "localhost"), "listening");
  onTestFinished(() => void front.close());
  const { port } = front.address() as AddressInfo;
  const { url } = await startNode(`rediss://localhost:${port}`, { NODE_EXTRA_CA_CERTS: cert });
  const { roomId } = await join(url);
  expect(await tell("hkeys roomcaches")).toEqual([roomId]);
});
