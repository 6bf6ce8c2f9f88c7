import { setMaxListeners } from "node:events";
import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, type FrayClient } from "../../../client-sdk/src/index.ts";
import { parseSettings } from "../../../server/src/ops/settings.ts";
import { openTokens } from "../../../server/src/ops/tokens.ts";
import { figure, type BenchOptions, type Figure } from "../figure.ts";
import { startFray, withRooms, type Contender } from "../live/contenders.ts";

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

interface Crowd {
  /** Resolves once everyone is in the queue or has failed to get there. */
  arrived: Promise<unknown>;
  gone: Promise<unknown>;
  waiting: Set<FrayClient>;
  matched: Set<FrayClient>;
}

/** Each who is matched joins the duel and leaves once it has begun, so that the node has room for all 500. */
function crowdIn(players: FrayClient[], signal: AbortSignal): Crowd {
  const [waiting, matched] = [new Set<FrayClient>(), new Set<FrayClient>()];
  const arrivals: Promise<void>[] = [];
  const visits = players.map(async (player, at) => {
    let arrive!: () => void;
    arrivals.push(new Promise((resolve) => (arrive = resolve)));
    await sleep((at * 1000) / ARRIVALS_PER_SECOND);
    const onWaiting = (): void => {
      waiting.add(player);
      arrive();
    };
    const battle = await player.queue({ encounter: "duel", signal, onWaiting }).finally(() => {
      waiting.delete(player);
      arrive();
    });
    matched.add(player);
    while (battle.lobby && battle.status === "connected") await sleep(100);
    await battle.leave();
  });
  return { arrived: Promise.all(arrivals), gone: Promise.allSettled(visits), waiting, matched };
}

/** What the node's ticks and CPU did during `work`. */
async function during(
  node: Contender,
  name: string,
  work: () => Promise<unknown>,
  most?: number,
): Promise<Figure[]> {
  const read = async (): Promise<number[]> => {
    const { ticks, lateTicks } = await node.tickCounts();
    return [ticks, lateTicks, await node.server.ask("cpuMs"), performance.now()];
  };
  const before = await read();
  await work();
  const [ticks, late, cpu, ms] = (await read()).map((value, at) => value - before[at]!) as [
    number,
    number,
    number,
    number,
  ];
  const target = most === undefined ? undefined : { atMost: most };
  return [
    figure({ name: `${name}: late ticks, of ${ticks.toLocaleString("en")}`, unit: "", value: late, target }),
    figure({
      name: `${name}: node's CPU over ${Math.round(ms / 1000)} s`,
      unit: "%",
      value: (100 * cpu) / ms,
    }),
  ];
}

const everyone = (name: string, { size }: Set<FrayClient>): Figure =>
  figure({ name, unit: "players", value: size, target: { atLeast: PLAYERS } });

/** Runs `measure` on a node with full rooms, where it lets the crowd in. */
async function onNode(
  flags: string[],
  rooms: number,
  measure: (node: Contender, admit: () => Crowd) => Promise<Figure[]>,
): Promise<Figure[]> {
  const node = await startFray(flags);
  const leaving = new AbortController();
  setMaxListeners(0, leaving.signal);
  try {
    const players = await signIn(node.server.url, node.data);
    return await withRooms(node, rooms, async () => {
      await sleep(WARM_UP_MS);
      return measure(node, () => crowdIn(players, leaving.signal)).finally(() => leaving.abort());
    });
  } finally {
    await node.stop();
  }
}

/** Whether a crowd in the queue, at random ratings, makes the ticks of a node's full rooms late. */
export async function queue({ rooms, seconds, profile }: BenchOptions): Promise<Figure[]> {
  const round = (): Promise<void> => sleep(seconds * 1000);
  const held = await onNode(NEVER_MATCHING, rooms, async (node, admit) => {
    const calm = await during(node, "Nobody queued", round);
    const { arrived, waiting } = admit();
    const arriving = await during(node, `${ARRIVALS_PER_SECOND} join the queue a second`, () => arrived, 0);
    const queued = await during(node, "1,000 queued", round, 0);
    return [...calm, ...arriving, ...queued, everyone("Queued at once", waiting)];
  });
  const served = await onNode([], rooms, async (node, admit) => {
    if (profile) await node.server.ask("startProfile");
    const { gone, matched } = admit();
    const over = (): Promise<unknown> => Promise.race([gone, sleep(LONGEST_MS, undefined, { ref: false })]);
    const matching = await during(node, "1,000 matched as they come", over, 0);
    if (profile) await writeFile(profile, JSON.stringify(await node.server.ask("stopProfile")));
    return [...matching, everyone("Matched", matched)];
  });
  return [...held, ...served];
}
