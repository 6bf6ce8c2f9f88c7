// Battles that move between two nodes, and nodes that must not go on with theirs.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect as dial, createServer, type AddressInfo, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { connect, type BattleClient } from "../../../client-sdk/src/index.ts";
import { collect } from "../../../client-sdk/test/support/play.ts";
import { CLOSE_CODES } from "../../../shared/wire/index.ts";
import { LEASE_SECONDS } from "../../src/store/custody.ts";
import { eventually, play, writePack } from "../ops/support.ts";
import { folderWith } from "../support/packs.ts";
import {
  bossOf,
  isRunning,
  logged,
  PACK,
  startCluster,
  ticking,
  verdictOn,
  winWithLoot,
  type TestCluster,
} from "./support.ts";

/** Long enough for a battle to be taken, if it could be. */
const PAST_THE_LEASE_MS = (2 * LEASE_SECONDS + 1) * 1000;

const pack = writePack(PACK);
const battles: BattleClient[] = [];
let cluster: TestCluster;

beforeAll(async () => void (cluster = await startCluster(2, [pack])));
beforeEach(() => cluster.fill());
afterEach(() => Promise.all(battles.splice(0).map((battle) => battle.leave())));
afterAll(async () => {
  await cluster.stop();
  rmSync(pack, { recursive: true });
});

/** A raid that has been played, and is in the store. */
async function raid() {
  const fray = await connect(cluster.url, { storage: null });
  const battle = await fray.create({ encounter: "raid", private: true });
  battles.push(battle);
  await battle.cast("curse", bossOf(battle));
  await eventually(async () =>
    expect(await cluster.sql("select 1 from rooms where battle = $1 and played = 1", battle.id)).toHaveLength(
      1,
    ),
  );
  const at = cluster.indexOf(battle);
  return { fray, battle, at, node: cluster.nodes[at]!, other: cluster.nodes[1 - at]! };
}

/** The same on the first node, which is started with these. */
async function raidOnFirst(args: string[], env = {}) {
  await Promise.all(cluster.nodes.map((node) => node.stop()));
  await cluster.start(0, args, env);
  const { battle, node } = await raid();
  await cluster.fill();
  return { battle, node, other: cluster.nodes[1]! };
}

async function expectOneResult(battle: BattleClient, epoch: number) {
  expect(await cluster.sql("select reason, epoch from battles where id = $1", battle.id)).toEqual([
    { reason: "victory", epoch },
  ]);
  expect(await cluster.sql("select 1 from items where id like $1", `${battle.id}%`)).toHaveLength(1);
  expect(await verdictOn(cluster.address, battle.id)).toBe("match");
}

/** A way to PostgreSQL that can be cut, for one node alone. */
async function wireToPostgres() {
  const sockets = new Set<Socket>();
  let cut = false;
  const server = createServer((near) => {
    if (cut) return void near.destroy();
    const far = dial(cluster.postgres.port, "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return {
    url: cluster.postgres.url.replace(
      `:${cluster.postgres.port}`,
      `:${(server.address() as AddressInfo).port}`,
    ),
    setCut(now: boolean) {
      cut = now;
      if (cut) for (const socket of sockets) socket.destroy();
    },
  };
}

test("a draining node hands its battle to one with another pack, and no tick is lost or played twice", async () => {
  const { battle, node, other } = await raidOnFirst([
    folderWith({ "pack.yaml": PACK.replace("500s", "400s") }),
  ]);
  const ticks = collect(battle, "tick");
  const [buff] = bossOf(battle).buffs;
  expect(await node.stop("SIGTERM")).toBe(0);
  await ticking(battle);
  const [given] = logged(node, "battle handed over");
  expect(logged(other, "battle resumed")).toContainEqual(
    expect.objectContaining({ battle: battle.id, tick: given!.tick, after: "handover" }),
  );
  expect(ticks).toEqual(ticks.toSorted((a, b) => a - b));
  expect(bossOf(battle).buffs[0]).toBe(buff);
  await winWithLoot(battle);
  await expectOneResult(battle, 2);
});

test("a draining node finishes a battle whose plug-in no other has", async () => {
  const plugIn =
    'import { definePlugin } from "fray-battle-server"; export default definePlugin({ name: "old" });';
  const { battle, node } = await raidOnFirst([
    folderWith({ "old.js": plugIn, "pack.yaml": `plugins: [./old.js]${PACK}` }),
  ]);
  node.child.kill("SIGTERM");
  await sleep(3000);
  await winWithLoot(battle);
  expect([await node.exited, logged(node, "battle handed over")]).toEqual([0, []]);
});

test("a frozen node loses its battle, and tells and stores nothing when it wakes", async () => {
  const { battle, node, other } = await raid();
  const { token } = await node.guest();
  const stock = await play(cluster.url, token, (client) => client.joinById(battle.roomId));
  node.child.kill("SIGSTOP");
  onTestFinished(() => void node.child.kill("SIGCONT"));
  await eventually(() =>
    expect(logged(other, "battle resumed").map((line) => line.battle)).toContain(battle.id),
  );
  // This waits in the frozen node's socket, and would win the battle there.
  stock.room.send("cast", { skill: "slay", target: bossOf(battle).id });
  const lastTold = stock.room.state.tick;
  await eventually(() => expect(logged(other, "joined").map((line) => line.battle)).toContain(battle.id));
  await ticking(battle);

  node.child.kill("SIGCONT");
  await eventually(() => expect(stock.closed).not.toBeNull());
  expect([stock.closed, stock.room.state.tick, stock.rewards]).toEqual([CLOSE_CODES.moved, lastTold, []]);
  const back = await eventually(() => play(cluster.url, token, (client) => client.joinById(battle.roomId)));
  expect(back.room.state).toMatchObject({ battle: battle.id, phase: "running" });
  await winWithLoot(battle);
  await expectOneResult(battle, 2);
  await back.room.leave();
});

test("a node that is cut off from PostgreSQL alone keeps its battle, and the loot that it announced outlives its death", async () => {
  const wire = await wireToPostgres();
  const { battle, node, other } = await raidOnFirst([pack], { FRAY_DATABASE_URL: wire.url });
  wire.setCut(true);
  await sleep(PAST_THE_LEASE_MS);
  await ticking(battle);
  await battle.cast("slay", bossOf(battle));
  await eventually(() => expect(battle.loot).toMatchObject({ pending: true }));
  await node.stop("SIGKILL");
  await sleep((LEASE_SECONDS + 2) * 1000);
  expect(logged(other, "battle resumed").filter((line) => line.battle === battle.id)).toEqual([]);

  await cluster.start(0);
  await eventually(() => expect(battle.loot).toMatchObject({ pending: false }));
  await expectOneResult(battle, 2);
});

test("through an outage of PostgreSQL no battle stops or moves, and a player keeps their gear on any node", async () => {
  const first = await raid();
  await winWithLoot(first.battle);
  const token = await first.fray.token();
  const { profile } = await connect(first.node.url, { token, storage: null });
  await profile.equip((await profile.get()).data!.inventory[0]!.id);
  const bare = first.battle.me!.maxHp;
  let { battle, at } = await raid();
  while (at === first.at) ({ battle, at } = await raid());
  const statuses = collect(battle, "status");

  await cluster.postgres.pause();
  try {
    await sleep((LEASE_SECONDS + 1) * 1000);
    await ticking(battle);
    const geared = await first.fray.joinById(battle.roomId);
    battles.push(geared);
    expect(geared.me!.maxHp).toBeGreaterThan(bare);
  } finally {
    await cluster.postgres.resume();
  }
  await sleep((LEASE_SECONDS + 2) * 1000);
  await winWithLoot(battle);
  await expectOneResult(battle, 1);
  expect([statuses, cluster.nodes.every(isRunning)]).toEqual([[], true]);
});

test("with PostgreSQL and Redis both out of reach a battle stands still, and then goes on", async () => {
  const { battle } = await raid();
  await Promise.all([cluster.postgres.pause(), cluster.redis.pause()]);
  try {
    await sleep((LEASE_SECONDS + 1) * 1000);
    const { tick } = battle;
    await sleep(500);
    expect([battle.tick, battle.status]).toEqual([tick, "connected"]);
  } finally {
    await Promise.all([cluster.postgres.resume(), cluster.redis.resume()]);
  }
  await ticking(battle);
  await winWithLoot(battle);
});
