import { Client, Protocol, Room } from "@colyseus/sdk";
import { TripPace } from "../../../shared/trip-pace.ts";
import { decide, type Combatant, type Decision, type UsableSkill } from "../../src/fighter.ts";

export const PARTY_SIZE = 8;
const TICK_MS = 1000 / 30;
/** Five decisions a second. */
const TICKS_PER_DECISION = 6;

/** A connection that counts what it is sent. Only a party's first decodes patches, or the bots would be the bottleneck. */
export class Connection extends Room {
  bytes = 0;
  patches = 0;
  decodes = true;
  private readonly pace = new TripPace();
  private pingedAt = -Infinity;

  /** Times the round trip as often as the SDK does. */
  keepPinging(now: number): void {
    if (now - this.pingedAt < this.pace.gapMs) return;
    this.pingedAt = now;
    this.ping((milliseconds) => this.pace.timed(milliseconds));
  }

  protected override onMessageCallback(event: MessageEvent): void {
    const data = new Uint8Array(event.data as ArrayBuffer);
    // With the WebSocket frame's header.
    this.bytes += data.length + (data.length < 126 ? 2 : 4);
    const code = data[0]! & 0x1f;
    if (code === Protocol.ROOM_STATE_PATCH) this.patches++;
    if (this.decodes || (code !== Protocol.ROOM_STATE_PATCH && code !== Protocol.ROOM_DATA))
      super.onMessageCallback(event);
  }
}

export class CountingClient extends Client {
  protected override createRoom<State>(name: string, schema?: new () => State): Room<unknown, State> {
    const connection = new Connection(name, schema);
    connection.reconnection.enabled = false;
    connection.onMessage("*", () => {});
    return connection as Room<unknown, State>;
  }
}

/** How one kind of room is read and played. */
export interface Dialect {
  /** The units, as the first connection has them. */
  units(state: unknown): (Combatant & { session: string })[];
  /** The skills of this connection's unit that are off cooldown. */
  skills(state: unknown, session: string): UsableSkill[];
  /** Its clients time their round trip. */
  pings?: true;
  /** `fresh` is false on the ticks between two decisions. */
  send(connection: Connection, decision: Decision, fresh: boolean, state: unknown): void;
}

/** The bots of one room. Every contender's bots make the same decisions, at the same rate. */
export class Party {
  readonly connections: readonly Connection[];
  decisions = 0;
  private readonly timer: NodeJS.Timeout;

  constructor(connections: Connection[], dialect: Dialect) {
    this.connections = connections;
    for (const connection of connections.slice(1)) connection.decodes = false;
    const held = connections.map((): Decision => ({ x: 0, y: 0 }));
    let tick = 0;
    this.timer = setInterval(() => {
      const { state } = connections[0]!;
      let units: ReturnType<Dialect["units"]> | undefined;
      tick++;
      connections.forEach((connection, index) => {
        const fresh = (tick + index) % TICKS_PER_DECISION === 0;
        if (fresh) {
          units ??= dialect.units(state);
          const me = units.find(({ session }) => session === connection.sessionId);
          if (me) held[index] = decide({ me, units, skills: dialect.skills(state, me.session) }, Math.random);
          this.decisions++;
          if (dialect.pings) connection.keepPinging(performance.now());
        }
        dialect.send(connection, held[index]!, fresh, state);
      });
    }, TICK_MS);
  }

  async leave(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all(
      this.connections.filter(({ connection }) => connection.isOpen).map((room) => room.leave()),
    );
  }
}

/** Waits for a join and its first state. */
export async function connected(joining: Promise<Room>): Promise<Connection> {
  const room = await joining;
  await new Promise((resolve) => room.onStateChange.once(resolve));
  return room as Connection;
}
