import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../support/packs.ts";
import { startPostgres } from "../support/services.ts";
import {
  type Announcement,
  expectEachRewardOnce,
  expectRewardsToSurviveKills,
  keepWinning,
  startNode,
} from "./crash.ts";
import { WAIT } from "./support.ts";

/** Set KILLS for a longer run. */
const KILLS = Number(process.env.KILLS ?? 3);
const timeout = 120_000 + KILLS * 30_000;

async function onPostgres() {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  return { postgres, address: { dataDir: folderWith(), url: postgres.url } };
}

test("SIGKILL loses and doubles no announced reward, on SQLite", { timeout }, async ({ annotate }) => {
  await annotate(JSON.stringify(await expectRewardsToSurviveKills({ dataDir: folderWith() }, KILLS)));
});

test("SIGKILL loses and doubles no announced reward, on PostgreSQL", { timeout }, async ({ annotate }) => {
  await annotate(JSON.stringify(await expectRewardsToSurviveKills((await onPostgres()).address, KILLS)));
});

test("with PostgreSQL stopped and then the node killed, every reward is there once both are back", async () => {
  const { postgres, address } = await onPostgres();
  const server = await startNode(address);
  await postgres.pause();
  const announced: Announcement[] = [];
  const playing = keepWinning(server, 12, announced);
  await vi.waitFor(() => expect(announced).toHaveLength(12), WAIT);
  expect(announced.every(({ pending }) => pending)).toBe(true);
  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
  await server.stop("SIGKILL");
  await playing;

  // The node comes back first, and finds PostgreSQL later.
  const next = await startNode(address);
  await postgres.resume();
  await vi.waitFor(() => expectEachRewardOnce(address, announced), { ...WAIT, interval: 200 });
  await next.stop();
  await (await startNode(address)).stop();
  expect(await expectEachRewardOnce(address, announced)).toEqual({ announced: 12, items: 24 });
});
