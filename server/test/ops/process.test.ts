import { rmSync } from "node:fs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { runFray, spawnServer, startTestServer, tempFolder } from "../support/server.ts";
import { call, eventually, expectTicking, play, win, withFault, writePack } from "./support.ts";

const pack = writePack();
afterAll(() => rmSync(pack, { recursive: true }));

function dataFolder(): string {
  const data = tempFolder();
  onTestFinished(() => rmSync(data, { recursive: true }));
  return data;
}

async function spawn(...args: Parameters<typeof spawnServer>) {
  const server = await spawnServer(...args);
  onTestFinished(async () => void (await server.stop("SIGKILL")));
  return server;
}

/** A player's profile, as a node started afterwards on the same folder has it. */
async function profileIn(data: string, token: string) {
  const server = await startTestServer({ pack, data });
  const { json } = await call(server.url, "GET /profile", { token });
  const { json: replays } = await call(server.url, "GET /replays", { token });
  await server.stop();
  return { items: json.data.inventory, replays: replays.data.battles };
}

test("on SIGTERM a node fails readiness, takes no new battle, lets one finish, saves it and exits", async () => {
  const data = dataFolder();
  const { stdout } = await runFray(["token", "--role", "gm", "--data", data]);
  const token = stdout.trim();
  const server = await spawn([pack], { data, env: withFault("rejection") });
  const player = await play(server.url, token);

  server.child.kill("SIGUSR2");
  await eventually(() => expect(JSON.stringify(server.logs)).toContain("a stray rejection"));
  server.child.kill("SIGTERM");
  await eventually(async () =>
    expect((await call(server.url, "GET /readyz")).json).toEqual({ ok: false, reason: "draining" }),
  );
  expect((await call(server.url, "GET /healthz")).status).toBe(200);
  await expect(play(server.url, (await server.guest()).token)).rejects.toMatchObject({ code: 503 });

  const reloaded = await play(server.url, token, (client) => client.reconnect(player.room.reconnectionToken));
  await expectTicking(reloaded);
  await reloaded.room.request("console", { line: `show "${token}"` });
  await win(reloaded);
  await eventually(() => expect(reloaded.rewards.at(-1)).toMatchObject({ status: "committed", won: true }));
  await reloaded.room.leave();

  expect(await server.exited).toBe(0);
  expect(server.logs.filter((line) => !line.level)).toEqual([]);
  expect(JSON.stringify(server.logs)).toContain("[token]");
  expect(JSON.stringify(server.logs)).not.toContain(token);
  expect((await profileIn(data, token)).items).toHaveLength(1);
});

test("at the drain's deadline a battle is stored for the next start, and one that had only just been won is saved", async () => {
  const data = dataFolder();
  const server = await spawn([pack, "--drain-timeout", "0"], { data });
  const token = await server.token("gm");
  const [slow, quick] = [await play(server.url, token), await play(server.url, token)];
  await win(quick);
  expect(await server.stop("SIGTERM")).toBe(0);
  await eventually(() => expect([slow.closed, quick.closed]).toEqual([4105, 4001]));
  const { items, replays } = await profileIn(data, token);
  expect([items.length, replays.length]).toEqual([1, 2]);
});

test("an exception outside any battle saves the battles and exits with a failure", async () => {
  const data = dataFolder();
  const server = await spawn([pack], { data, env: withFault("exception") });
  const token = await server.token("gm");
  await play(server.url, token);
  expect(await server.stop("SIGUSR2")).toBe(1);
  expect(JSON.stringify(server.logs)).toContain("a stray exception");
  expect((await profileIn(data, token)).replays).toHaveLength(1);
});
