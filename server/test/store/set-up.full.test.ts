// Real nodes on stores that are set up in unusual ways, or wrongly, or that run out of disk.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { Bot } from "../../../loadtest/src/index.ts";
import { folderWith } from "../support/packs.ts";
import { spawnServer, type SpawnedServer } from "../support/server.ts";
import { startPgBouncer, startPostgres } from "../support/services.ts";
import { startNode } from "./crash.ts";
import { query, SKIRMISH, WAIT } from "./support.ts";

const postgres = await startPostgres({ tls: true });
afterAll(() => postgres.stop());

async function pooler(mode: string) {
  const bouncer = await startPgBouncer(postgres, mode);
  onTestFinished(() => bouncer.stop());
  return bouncer.url;
}

async function winOn({ url }: SpawnedServer, token: string) {
  const bot = new Bot(await connect(url, { token, reconnectFor: 0 }), { think: 50 });
  const battle = bot.play(await bot.client.create({ encounter: "cellar" }));
  await vi.waitFor(() => expect(battle.outcome).not.toBeNull(), WAIT);
  return battle;
}

async function itemsOn({ url }: SpawnedServer, token: string) {
  return (await (await connect(url, { token })).profile.get()).data?.inventory;
}

const readiness = async ({ url }: SpawnedServer) => (await fetch(`${url}/readyz`)).json();

test.each(["session", "transaction"])("loot is stored through PgBouncer in %s mode", async (mode) => {
  const node = await startNode({ dataDir: folderWith(), url: await pooler(mode) });
  const token = await node.token("player");
  await winOn(node, token);
  await vi.waitFor(async () => expect(await itemsOn(node, token)).toHaveLength(2), {
    ...WAIT,
    interval: 250,
  });
});

test("a PostgreSQL that is down behind PgBouncer is waited for", async () => {
  const url = await pooler("transaction");
  await postgres.pause();
  const node = await startNode({ dataDir: folderWith(), url }).finally(postgres.resume);
  const token = await node.token("player");
  await winOn(node, token);
  await vi.waitFor(async () => expect(await itemsOn(node, token)).toHaveLength(2), {
    ...WAIT,
    interval: 250,
  });
}, 120_000);

test.each<[string, () => Promise<string>, RegExp]>([
  ["a missing password", async () => (await pooler("session")).replace(":hunter2", ""), /password/],
  [
    "a wrong password",
    async () => (await pooler("session")).replace("hunter2", "x"),
    /authentication failed/,
  ],
  ["a pooler without transactions", () => pooler("statement"), /transaction blocks not allowed/],
  ["a certificate that is not trusted", async () => `${postgres.url}?sslmode=verify-full`, /certificate/],
  ["TLS that is not on offer", async () => `${await pooler("session")}?sslmode=verify-full`, /support SSL/],
  [
    "a database that only reads",
    async () => {
      await (await startNode({ dataDir: folderWith(), url: postgres.url })).stop();
      return `${postgres.url}?options=-c default_transaction_read_only%3Don`.replace(" ", "%20");
    },
    /read-only/,
  ],
])("%s stops the start", async (_fault, url, cause) => {
  await expect(startNode({ dataDir: folderWith(), url: await url() })).rejects.toThrow(cause);
});

test("a fault that shows only after an outage at start fails readiness until it is mended", async () => {
  await postgres.pause();
  const url = new URL("later", postgres.url).href;
  const node = await startNode({ dataDir: folderWith(), url }).finally(postgres.resume);
  await vi.waitFor(
    async () => expect(await readiness(node)).toMatchObject({ reason: "storeMisconfigured" }),
    WAIT,
  );
  await vi.waitFor(() => expect(JSON.stringify(node.logs)).toContain("does not exist"), WAIT);
  await query({ dataDir: "", url: postgres.url }, (db) => sql`create database later`.execute(db));
  await vi.waitFor(async () => expect(await readiness(node)).toEqual({ ok: true }), WAIT);
});

test("an embedded store takes a second node only once the first is gone, even by a kill", async () => {
  const dataDir = folderWith();
  const first = await startNode({ dataDir });
  await expect(startNode({ dataDir })).rejects.toThrow("another node is using it");
  const token = await first.token("player");
  const battle = await winOn(first, token);
  await vi.waitFor(() => expect(battle.loot).not.toBeNull(), WAIT);
  await first.stop("SIGKILL");
  expect(await itemsOn(await startNode({ dataDir }), token)).toHaveLength(2);
});

/** From now on the node can write no byte to any file. */
function fillDisk({ child }: SpawnedServer, full = true) {
  execFileSync("prlimit", ["--pid", String(child.pid), `--fsize=${full ? 0 : "unlimited"}:`]);
}

test("a stop on a full disk fails, and logs the result as a file that the spool takes", async () => {
  const dataDir = folderWith();
  const node = await startNode({ dataDir });
  const token = await node.token("player");
  fillDisk(node);
  await winOn(node, token);
  expect(await node.stop()).toBe(1);
  expect(JSON.stringify(node.logs)).not.toContain("the next start writes");

  const { name, text } = node.logs.find((line) => line.spoolFile)!.spoolFile as Record<string, string>;
  writeFileSync(join(dataDir, "spool", name!), text!);
  expect(await itemsOn(await startNode({ dataDir }), token)).toHaveLength(2);
});

test.each([
  ["the disk has room again", [], true],
  ["only the spool's limit is in the way", ["--spool-bytes", "100"], false],
])(
  "with the database down, a result held in memory outlives a stop if %s",
  async (_case, flags, diskFull) => {
    const address = { dataDir: folderWith(), url: postgres.url };
    const node = await spawnServer([SKIRMISH, "--database-url", address.url, ...flags], {
      data: address.dataDir,
    });
    onTestFinished(async () => void (await node.stop("SIGKILL")));
    const token = await node.token("player");
    await postgres.pause();
    try {
      fillDisk(node, diskFull);
      await winOn(node, token);
      await vi.waitFor(
        async () => expect(await readiness(node)).toMatchObject({ reason: "storeFull" }),
        WAIT,
      );
      fillDisk(node, false);
      expect(await node.stop()).toBe(0);
    } finally {
      await postgres.resume();
    }
    expect(await itemsOn(await startNode(address), token)).toHaveLength(2);
  },
);
