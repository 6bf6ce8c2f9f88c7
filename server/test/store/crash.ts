import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, vi } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { Bot } from "../../../loadtest/src/index.ts";
import type { Loot } from "../../../shared/profile.ts";
import { Random } from "../../src/engine/index.ts";
import type { StoreAddress } from "../../src/store/database.ts";
import { spawnServer, type SpawnedServer } from "../support/server.ts";
import { itemRows, query, SKIRMISH, WAIT } from "./support.ts";

export interface Announcement {
  battle: string;
  player: string;
  loot: Loot[];
  pending: boolean;
}

export async function startNode({ dataDir, url }: StoreAddress) {
  const database = url ? ["--database-url", url] : [];
  const server = await spawnServer([SKIRMISH, "--joins-per-minute", "100000", ...database], {
    data: dataDir,
  });
  onTestFinished(async () => void (await server.stop("SIGKILL")));
  return server;
}

/** Bots that win battle after battle until the server goes, and note all the loot that they are told of. */
export async function keepWinning(server: SpawnedServer, bots: number, announced: Announcement[]) {
  const play = async (player: string) => {
    const token = await server.token("player", player);
    const bot = new Bot(await connect(server.url, { token, storage: null, reconnectFor: 0 }), { think: 50 });
    for (let closed = false; !closed;) {
      const battle = bot.play(await bot.client.create({ encounter: "cellar", private: true }));
      // Loot is for those who took part, and a bot may not think of casting in so short a fight.
      const rat = battle.units.find(({ team }) => team === 2);
      if (rat) void battle.cast("strike", rat).catch(() => undefined);
      battle.on("loot", ({ items, pending }) =>
        announced.push({ battle: battle.id, player, loot: items, pending }),
      );
      closed = await new Promise<boolean>((resolve) => {
        battle.on("closed", () => resolve(true));
        battle.on("loot", ({ pending }) => !pending && resolve(false));
      });
      if (!closed) await battle.leave();
    }
  };
  // A bot that is joining when the server is killed fails to.
  await Promise.allSettled(Array.from({ length: bots }, (_, index) => play(`bot-${index}`)));
}

/** Every announced reward is stored, and every stored item comes from one reward of one battle. */
export async function expectEachRewardOnce(address: StoreAddress, announced: Announcement[]) {
  const items = await itemRows(address);
  const rewards = await query(address, (db) =>
    db.selectFrom("participants").select(["player", "loot"]).execute(),
  );
  for (const { battle, player, loot } of announced) {
    const granted = items.filter((item) => item.player === player && item.id.startsWith(battle));
    expect(granted.map(({ template, quality }) => ({ item: template, quality }))).toEqual(loot);
  }
  expect(items).toHaveLength(rewards.flatMap(({ loot }) => JSON.parse(loot) as Loot[]).length);
  return { announced: new Set(announced.map(({ battle }) => battle)).size, items: items.length };
}

/** Kills the server again and again: at any moment, or every other time just as a battle ends. */
export async function expectRewardsToSurviveKills(address: StoreAddress, kills: number) {
  const random = new Random(1, "kills");
  const announced: Announcement[] = [];
  for (let kill = 0; kill < kills; kill++) {
    const server = await startNode(address);
    const playing = keepWinning(server, 24, announced);
    const before = announced.length;
    await vi.waitFor(() => expect(announced.length).toBeGreaterThan(before), { ...WAIT, interval: 1 });
    await sleep(random.next() * (kill % 2 === 0 ? 20 : 2500));
    await server.stop("SIGKILL");
    await playing;
  }
  await (await startNode(address)).stop();
  return expectEachRewardOnce(address, announced);
}
