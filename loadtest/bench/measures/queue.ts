import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, type FrayClient } from "../../../client-sdk/src/index.ts";
import { parseSettings } from "../../../server/src/ops/settings.ts";
import { openTokens } from "../../../server/src/ops/tokens.ts";
import { figure, type BenchOptions, type Figure } from "../figure.ts";
import { startFray, withRooms } from "../live/contenders.ts";

const PLAYERS = 1000;
const ARRIVALS_PER_SECOND = 100;
const HIGHEST_RATING = 3000;
/** Those whom the queue has not matched by then are reported. */
const LONGEST_MS = 60_000;
const WARM_UP_MS = 3000;

/** With no window nobody fits, so the whole line is searched again and again. */
const NEVER_MATCHING = ["--rating-window", "0", "--rating-widening", "0"];

/** Bots, whom the limits of one address do not bind. */
async function signIn(url: string, data: string): Promise<FrayClient[]> {
  const tokens = await openTokens(parseSettings({ data }));
  const players: FrayClient[] = [];
  while (players.length < PLAYERS) {
    const { token } = await tokens.sign({
      role: "player",
      kind: "bot",
      rating: Math.random() * HIGHEST_RATING,
    });
    players.push(await connect(url, { token, storage: null, smooth: false, reconnectFor: 0 }));
  }
  return players;
}

/** Each who is matched joins the duel and leaves it, so that the node has room for all 500. */
async function crowdIn(players: FrayClient[], matching: boolean, seconds: number): Promise<number> {
  const leaving = new AbortController();
  const { signal } = leaving;
  setMaxListeners(0, signal);
  const [waiting, matched] = [new Set<FrayClient>(), new Set<FrayClient>()];
  const visits = players.map(async (player, at) => {
    await sleep((at * 1000) / ARRIVALS_PER_SECOND);
    const battle = await player.queue({ encounter: "duel", signal, onWaiting: () => waiting.add(player) });
    matched.add(player);
    while (battle.lobby && battle.status === "connected") await sleep(100);
    await battle.leave();
  });
  const over = Promise.allSettled(visits);
  const longest = matching ? LONGEST_MS : (PLAYERS / ARRIVALS_PER_SECOND + seconds) * 1000;
  await Promise.race([over, sleep(longest, undefined, { ref: false })]);
  leaving.abort();
  await over;
  return matching ? matched.size : waiting.size - matched.size;
}

async function beside(matching: boolean, { rooms, seconds }: BenchOptions): Promise<Figure[]> {
  const fray = await startFray(matching ? [] : NEVER_MATCHING);
  const name = `1,000 queued, ${matching ? "by default" : "none fitting"}`;
  try {
    const players = await signIn(fray.server.url, fray.data);
    return await withRooms(fray, rooms, async () => {
      await sleep(WARM_UP_MS);
      const [before, cpuBefore, from] = [
        await fray.tickCounts(),
        await fray.server.ask("cpuMs"),
        performance.now(),
      ];
      const served = await crowdIn(players, matching, seconds);
      const took = performance.now() - from;
      const [after, cpu] = [await fray.tickCounts(), (await fray.server.ask("cpuMs")) - cpuBefore];
      const ticks = (after.ticks - before.ticks).toLocaleString("en");
      return [
        figure({
          name: `${name}: late ticks, of ${ticks}`,
          unit: "",
          value: after.lateTicks - before.lateTicks,
          target: { atMost: 0 },
        }),
        figure({
          name: `${name}: ${matching ? "matched" : "waiting at once"}`,
          unit: "players",
          value: served,
          target: { atLeast: PLAYERS },
        }),
        figure({
          name: `${name}: node's CPU over ${Math.round(took / 1000)} s`,
          unit: "%",
          value: (100 * cpu) / took,
        }),
      ];
    });
  } finally {
    await fray.stop();
  }
}

/** Whether a crowd in the queue, at random ratings, makes the ticks of a node's full rooms late. */
export async function queue(options: BenchOptions): Promise<Figure[]> {
  return [...(await beside(false, options)), ...(await beside(true, options))];
}
