// Players on Fray's SDK, and a cluster on real Redis, PostgreSQL and nginx whose nodes a test can stop and start.
import { rmSync } from "node:fs";
import pg from "pg";
import { expect } from "vitest";
import type { BattleClient } from "../../../client-sdk/src/index.ts";
import type { NodeReport } from "../../src/ops/index.ts";
import { decodeReplay, verifyReplay } from "../../src/replay/index.ts";
import type { StoreAddress } from "../../src/store/database.ts";
import { readStoredReplay } from "../../src/store/stored-replay.ts";
import { call, eventually } from "../ops/support.ts";
import { spawnServer, tempFolder, type SpawnedServer } from "../support/server.ts";
import { freePort, startNginx, startPostgres, startRedis } from "../support/services.ts";

/** Nothing happens in it unless a player does it. */
export const PACK = `
buffs:
  rot: { duration: 600s, effects: [{ type: periodic, every: 5t, do: [{ type: damage, amount: 1, school: pure }] }] }
skills:
  curse: { cooldown: 500s, do: [{ type: applyBuff, buff: rot }] }
  slay: { do: [{ type: damage, amount: 1000000, school: pure }] }
units:
  knight: { skills: [curse, slay] }
  ogre: { stats: { maxHp: 1000000 } }
items:
  charm: { slot: neck, stats: { maxHp: 77 } }
encounters:
  raid:
    classes: [knight]
    seats: [&seat { class: knight }, *seat]
    spawns: [{ unit: ogre, name: boss, team: 2, x: 5 }]
    loot: { table: [{ item: charm }] }
  duel: { access: queue, seats: [*seat, { class: knight, team: 2, x: 5 }] }
`;

export const bossOf = (battle: BattleClient) => battle.units.find(({ name }) => name === "boss")!;

export async function ticking(...battles: BattleClient[]) {
  await eventually(() => expect(battles.map(({ status }) => status)).toEqual(battles.map(() => "connected")));
  const from = battles.map(({ tick }) => tick);
  await eventually(() => expect(battles.filter(({ tick }, at) => tick < from[at]! + 5).length).toBe(0));
}

export async function winWithLoot(battle: BattleClient) {
  expect(await battle.cast("slay", bossOf(battle))).toBe("ok");
  await eventually(() => expect(battle.loot).toMatchObject({ pending: false, items: [{ item: "charm" }] }));
}

export async function verdictOn(address: StoreAddress, battle: string) {
  return verifyReplay(decodeReplay((await readStoredReplay(address, battle))!), []).status;
}

export const logged = (server: { logs: SpawnedServer["logs"] }, message: string) =>
  server.logs.filter(({ msg }) => msg === message);

export const isRunning = ({ child }: SpawnedServer) => child.exitCode === null && child.signalCode === null;

export async function startCluster(size: number, usualArgs: string[]) {
  const hosts = Array.from({ length: size }, (_, at) => `127.0.0.${at + 2}`);
  const folders = hosts.map(() => tempFolder());
  const port = await freePort();
  const [redis, postgres] = [await startRedis(), await startPostgres()];
  const proxy = await startNginx(hosts, port);
  const env = { FRAY_SECRET: "s".repeat(32), FRAY_REDIS_URL: redis.url, FRAY_DATABASE_URL: postgres.url };
  const nodes: SpawnedServer[] = [];
  /** Those that have stopped too. */
  const allNodes: SpawnedServer[] = [];

  async function start(at: number, args = usualArgs, moreEnv = {}) {
    const place = ["--host", hosts[at]!, "--port", String(port), "--trust-proxy", "loopback"];
    nodes[at] = await spawnServer([...args, ...place], { env: { ...env, ...moreEnv }, data: folders[at] });
    allNodes.push(nodes[at]);
    return nodes[at];
  }

  async function sql(text: string, ...values: unknown[]) {
    const client = new pg.Client(postgres.url);
    await client.connect();
    return (await client.query(text, values).finally(() => client.end())).rows;
  }

  return {
    url: proxy.url,
    address: { dataDir: folders[0]!, url: postgres.url },
    redis,
    postgres,
    nodes,
    allNodes,
    start,
    sql,
    /** Starts the nodes that are not running, and waits until all know each other. */
    async fill() {
      await Promise.all(hosts.map((_, at) => (nodes[at] && isRunning(nodes[at]) ? null : start(at))));
      const token = await nodes[0]!.token("admin");
      for (const { url } of nodes) {
        await eventually(async () => {
          const { json } = await call(url, "GET /admin/nodes", { token });
          expect(json.nodes.filter((node: NodeReport) => node.ready)).toHaveLength(size);
        });
      }
    },
    /** The index of the node that has opened or resumed this battle last. */
    indexOf(battle: BattleClient) {
      const since = nodes.map(({ logs }) => {
        const lines = logs.filter(
          (line) => line.battle === battle.id && /^battle (opened|resumed)$/.test(`${line.msg}`),
        );
        return lines.length > 0 ? Number(lines.at(-1)!.epoch ?? 1) : 0;
      });
      return since.indexOf(Math.max(...since));
    },
    async stop() {
      await Promise.all(allNodes.map((node) => node.stop("SIGKILL")));
      await Promise.all([redis, postgres, proxy].map((service) => service.stop()));
      for (const folder of folders) rmSync(folder, { recursive: true });
    },
  };
}

export type TestCluster = Awaited<ReturnType<typeof startCluster>>;
