// Stock Colyseus clients against a real server, with a small pack whose fights go only as a test says.
import { fileURLToPath } from "node:url";
import { matchMaker } from "@colyseus/core";
import { Client, type Room } from "@colyseus/sdk";
import { afterAll, afterEach, beforeAll, vi } from "vitest";
import type { WebSocket } from "ws";
import {
  decodeEvents,
  visibleBuffs,
  visibleEvents,
  visibleUnits,
  type BattleState,
  type CommandReply,
  type JoinOptions,
  type Role,
  type WireEvent,
} from "../../../shared/wire/index.ts";
import type { SettingsInput } from "../../src/ops/index.ts";
import type { BattleRoom } from "../../src/rooms/battle/battle-room.ts";
import { startTestServer, type TestServer } from "../support/server.ts";

export const PACK = fileURLToPath(new URL("pack", import.meta.url));

export async function until(holds: () => unknown): Promise<void> {
  await vi.waitUntil(holds, { timeout: 30_000, interval: 10 });
}

export const roomOf = (roomId: string) => matchMaker.getLocalRoomById(roomId) as unknown as BattleRoom;

/** One connection, and everything that it has been sent. */
export class Peer {
  readonly events: WireEvent[] = [];
  readonly messages: { type: string | number; body: unknown }[] = [];
  closedWith: number | undefined;
  readonly room: Room;
  readonly client: Client;

  constructor(client: Client, room: Room) {
    this.client = client;
    this.room = room;
    room.reconnection.enabled = false;
    room.onMessage("*", (type, body) => this.messages.push({ type, body }));
    room.onStateChange(() => this.events.push(...decodeEvents(visibleEvents(this.state))));
    room.onLeave((code) => (this.closedWith = code));
  }

  get state() {
    return this.room.state as BattleState;
  }

  get id() {
    return this.room.roomId;
  }

  get seat() {
    return this.state.seats.find((seat) => seat.session === this.room.sessionId)!;
  }

  get me() {
    return visibleUnits(this.state).find((unit) => unit.id === this.seat.unit)!;
  }

  get battle() {
    return roomOf(this.id).live.battle;
  }

  /** The server's end of the socket. */
  get socket() {
    return roomOf(this.id).clients.get(this.room.sessionId)!.ref as WebSocket;
  }

  /** The connection under it. While it is corked, what the server sends waits in its queue. */
  get wire() {
    return (this.socket as unknown as { _socket: { cork(): void; uncork(): void } })._socket;
  }

  unit(name: string) {
    return visibleUnits(this.state).find((unit) => unit.name === name);
  }

  buffs(id: string) {
    const { index } = this.battle.pack.buffs.get(id)!;
    return visibleBuffs(this.state).filter((buff) => buff.buff === index);
  }

  received<Body>(type: string) {
    return this.messages.filter((message) => message.type === type).map((message) => message.body as Body);
  }

  cast(skill: string, target?: number) {
    return this.room.request("cast", { skill, target }) as Promise<CommandReply>;
  }

  async console(line: string) {
    const reply = (await this.room.request("console", { line })) as CommandReply;
    if (reply.code === "unknown") throw new Error(reply.output);
    return reply;
  }

  async ticks(count: number) {
    const tick = this.battle.tick + count;
    await until(() => this.state.tick >= tick);
  }

  async leave() {
    if (this.closedWith === undefined) await this.room.leave();
  }
}

class Harness {
  server!: TestServer;
  private readonly peers: Peer[] = [];

  async client(name = "someone", role: Role = "player") {
    const client = new Client(this.server.url);
    client.auth.token = await this.server.server.signToken({ role, name });
    return client;
  }

  /** Waits for the state too, unless the room has none. */
  async enter(client: Client, joining: Promise<Room>) {
    const peer = new Peer(client, await joining);
    this.peers.push(peer);
    if (peer.room.serializerId === "schema") await until(() => peer.state?.seats);
    return peer;
  }

  async create(name: string, options: JoinOptions = {}, role: Role = "player") {
    const client = await this.client(name, role);
    return this.enter(client, client.create("battle", options));
  }

  async join(roomId: string, name: string, options: JoinOptions = {}, role: Role = "player") {
    const client = await this.client(name, role);
    return this.enter(client, client.joinById(roomId, options));
  }

  /** Asks for a place over HTTP, as a new player unless given a token, and does not connect. */
  async reserve(path: string, token?: string) {
    const authorization = `Bearer ${token ?? (await this.server.token("player"))}`;
    const headers = { authorization, "content-type": "application/json" };
    const url = `${this.server.url}/matchmake/${path}`;
    const response = await fetch(url, { method: "POST", headers, body: "{}" });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Record<"processId" | "roomId" | "sessionId", string>;
  }

  gm(roomId: string) {
    return this.join(roomId, "gm", { spectate: true }, "gm");
  }

  logged(message: string) {
    return this.server.logs.filter((line) => line.msg === message);
  }

  async clear() {
    const rooms = await matchMaker.query({});
    await Promise.all(rooms.map(({ roomId }) => matchMaker.getLocalRoomById(roomId)?.disconnect()));
    await until(() => this.peers.every((peer) => peer.closedWith !== undefined));
    this.peers.length = 0;
  }
}

/** A server for this test file, with no rooms at the start of each test. */
export function useServer(settings: SettingsInput = {}): Harness {
  const harness = new Harness();
  beforeAll(async () => {
    harness.server = await startTestServer({ pack: PACK, ...settings });
  });
  afterEach(() => harness.clear());
  afterAll(() => harness.server.stop());
  return harness;
}
