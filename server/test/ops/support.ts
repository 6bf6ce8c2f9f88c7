import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, type Room } from "@colyseus/sdk";
import { eventually } from "../../../client-sdk/test/support/play.ts";
import type { BattleState, RewardMessage } from "../../../shared/wire/index.ts";
import { tempFolder } from "../support/server.ts";

export { eventually };

export interface Call {
  token?: string;
  body?: unknown;
  headers?: Record<string, string>;
}

/** `route` is such as "POST /auth/guest". A body that is text is sent as it is. */
export async function call(url: string, route: string, { token, body, headers }: Call = {}) {
  const [method, path] = route.split(" ");
  const response = await fetch(url + path, {
    method,
    redirect: "manual",
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: body === undefined || typeof body === "string" ? body : JSON.stringify(body),
  });
  const text = await response.text();
  const json = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : undefined;
  return { status: response.status, headers: response.headers, text, json };
}

export async function metric(url: string, token: string, series: string): Promise<number | undefined> {
  const { text } = await call(url, "GET /metrics", { token });
  const line = text.split("\n").find((candidate) => candidate.startsWith(`${series} `));
  return line === undefined ? undefined : Number(line.split(" ").at(-1));
}

/** A spar never ends by itself. It is won, and its sword dropped, when a game master kills the dummy. */
export function packText(dummyHp = 100): string {
  return `
stats:
  maxHp: { default: 100 }
skills:
  salute: { aim: none, do: [] }
  jab: { do: [{ type: damage, amount: 1 }] }
units:
  hero: { skills: [salute, jab] }
  dummy: { stats: { maxHp: ${dummyHp} } }
items:
  sword: { slot: weapon }
encounters:
  duel:
    access: queue
    timeLimit: 600s
    classes: [hero]
    seats: [{ team: 1, x: 1, y: 1, class: hero }, { team: 2, x: 5, y: 1, class: hero }]
  spar:
    timeLimit: 600s
    classes: [hero]
    seats: [{ team: 1, x: 1, y: 1, class: hero }, { team: 1, x: 2, y: 1, class: hero }]
    spawns: [{ unit: dummy, name: dummy, team: 2, x: 9, y: 9 }]
    loot: { rolls: 1, table: [{ item: sword, weight: 1 }] }
`;
}

export function writePack(text = packText(), folder = tempFolder()): string {
  writeFileSync(join(folder, "pack.yaml"), text);
  return folder;
}

export interface Player {
  room: Room<unknown, BattleState>;
  token: string;
  rewards: RewardMessage[];
  /** The close code, once the client has given up. */
  closed: number | null;
}

export function clientFor(url: string, token: string): Client {
  const client = new Client(url);
  client.auth.token = token;
  return client;
}

/** A stock Colyseus client, in a new spar unless told how else to enter. */
export async function play(
  url: string,
  token: string,
  enter = (client: Client): Promise<Room> => client.create("battle", { encounter: "spar" }),
): Promise<Player> {
  const room = (await enter(clientFor(url, token))) as Player["room"];
  const player: Player = { room, token, rewards: [], closed: null };
  room.reconnection.minUptime = 0;
  room.onMessage("reward", (reward: RewardMessage) => player.rewards.push(reward));
  room.onLeave((code) => (player.closed = code));
  await eventually(() => {
    if (!room.state?.tick) throw new Error("no state yet");
  });
  // A battle that nobody plays is not stored.
  await room.request("cast", { skill: "salute" });
  return player;
}

/** Resolves when every one of these has been sent ten more ticks. */
export async function expectTicking(...players: Player[]): Promise<void> {
  const targets = players.map(({ room }) => room.state.tick + 10);
  await eventually(() => {
    const stuck = players.filter(({ room }, index) => room.state.tick < targets[index]!);
    if (stuck.length > 0) throw new Error(`${stuck.length} of ${players.length} clients get no ticks`);
  });
}

/** Wins a spar. The player must be a game master. */
export async function win({ room }: Player): Promise<void> {
  const target = [...room.state.units.values()].find(({ name }) => name === "dummy")!.id;
  await room.request("cast", { skill: "jab", target });
  await room.request("console", { line: "kill dummy" });
}

/** The environment for a spawned node that suffers this fault when it is sent SIGUSR2. */
export function withFault(fault: "rejection" | "exception" | "busy"): Record<string, string> {
  return { FAULT: fault, NODE_OPTIONS: `--import ${new URL("faults.js", import.meta.url).href}` };
}
