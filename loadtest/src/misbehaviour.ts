// Clients that break the rules, to show that a server's limits hold. They speak the socket's frames themselves,
// because the SDK would not send any of this.
import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { Protocol, type SeatReservation } from "@colyseus/sdk";
import WebSocket from "ws";
import { connect, FrayError, signInAsGuest, type FrayClient } from "../../client-sdk/src/index.ts";
import { BATTLE_ROOM, CLIENT_MESSAGES } from "../../shared/wire/index.ts";
import { GREED } from "./greed.ts";
import type { Target, Troop } from "./party.ts";
import { pause } from "./pause.ts";
import type { Group } from "./script.ts";
import { count, emptyTally, type Tally } from "./tally.ts";

/** A named message. Its type and payload are MessagePack: `0x80` is the empty map. */
function message(type: string, ...payload: number[]): Buffer {
  const header = type.length < 32 ? [0xa0 | type.length] : [0xd9, type.length];
  return Buffer.from([Protocol.ROOM_DATA, ...header, ...Buffer.from(type), ...payload]);
}

const ACKNOWLEDGEMENT = Buffer.from([Protocol.JOIN_ROOM]);
const INPUT = message(CLIENT_MESSAGES.input, 0x80);
const NAN_STICK = [0x81, 0xa1, ...Buffer.from("x"), 0xca, 0x7f, 0xc0, 0, 0];
const FLOOD_BURST = 20;
const MOST_BUFFERED = 64 * 1024;

const RUBBISH: (() => Buffer | string)[] = [
  () => randomBytes(randomInt(1, 200)),
  () => Buffer.alloc(0),
  () => "text",
  () => INPUT.subarray(0, 4),
  () => message(CLIENT_MESSAGES.input, ...NAN_STICK),
  () => message(CLIENT_MESSAGES.cast, 0xc0),
  () => message("__proto__", 0x80),
  () => message("x".repeat(120)),
  () => Buffer.alloc(MOST_BUFFERED),
];

interface Antic {
  /** Called once the server has said that the join succeeded. */
  joined(socket: WebSocket): void;
  /** Called at every `interval` until the server closes the socket. */
  act(socket: WebSocket): void;
  interval: number;
}

const acknowledge = (socket: WebSocket): void => socket.send(ACKNOWLEDGEMENT);

const ANTICS = {
  /** Sends 2,000 valid inputs a second. */
  flood: {
    joined: acknowledge,
    interval: 10,
    act(socket) {
      for (let sent = 0; sent < FLOOD_BURST && socket.bufferedAmount < MOST_BUFFERED; sent++)
        socket.send(INPUT);
    },
  },
  /** Stops reading. It goes on writing, which is how it learns that it has been dropped. */
  stall: {
    joined(socket) {
      acknowledge(socket);
      socket.pause();
    },
    interval: 500,
    act: (socket) => socket.send(INPUT),
  },
  /** Sends frames that are malformed, unknown or too large. */
  rubbish: {
    joined: acknowledge,
    interval: 100,
    act: (socket) => socket.send(RUBBISH[randomInt(RUBBISH.length)]!()),
  },
  /** Never acknowledges its join. */
  silent: { joined: () => undefined, interval: 1000, act: () => undefined },
} satisfies Record<string, Antic>;

export const MISBEHAVIOURS = { ...ANTICS, ...GREED };

export type Misbehaviour = keyof typeof MISBEHAVIOURS;

export function isMisbehaviour(behaviour: unknown): behaviour is Misbehaviour {
  return typeof behaviour === "string" && Object.hasOwn(MISBEHAVIOURS, behaviour);
}

const COMEBACK_MS = 1000;

/** Bots that misbehave until they are thrown out, and then come back. Being refused is no failure for them. */
export class BadParty implements Troop {
  readonly #group: Group;
  readonly #kind: Misbehaviour;
  readonly #target: Target;
  #tally = emptyTally();

  constructor(group: Group, kind: Misbehaviour, target: Target) {
    this.#group = group;
    this.#kind = kind;
    this.#target = target;
  }

  async run(signal: AbortSignal, arrived: () => void): Promise<void> {
    arrived();
    await Promise.all(Array.from({ length: this.#group.bots }, () => this.#misbehave(signal)));
  }

  takeTally(): Tally {
    const tally = this.#tally;
    this.#tally = emptyTally();
    return tally;
  }

  async #misbehave(signal: AbortSignal): Promise<void> {
    const { url, token } = this.#target;
    // A hoarder is a plain guest, since it is the limit of an address that must stop a crowd of them.
    const adminToken = this.#kind === "hoard" ? undefined : token;
    let client: FrayClient | undefined;
    while (!signal.aborted) {
      let fate: string;
      try {
        client ??= await connect(url, {
          token: (await signInAsGuest(url, { token: adminToken })).token,
          smooth: false,
          reconnectFor: 0,
        });
        fate = await this.#attempt(client, signal);
      } catch (error) {
        fate = `refused as ${error instanceof FrayError ? error.code : "an error"}`;
      }
      count(this.#tally.misbehaviour, `${this.#kind}: ${fate}`);
      await pause(COMEBACK_MS * (0.5 + Math.random()), signal);
    }
  }

  /** Gives what became of it. */
  async #attempt(client: FrayClient, signal: AbortSignal): Promise<string> {
    const way = MISBEHAVIOURS[this.#kind];
    if (typeof way !== "function") return this.#visit(client, way, signal);
    const joined = (): void => void this.#tally.counts.badJoins++;
    const { what, gained } = await way({ client, encounter: this.#group.encounter, signal, joined });
    if (gained) this.#tally.counts.badGains++;
    return what;
  }

  /** Joins a battle and misbehaves there. */
  async #visit(client: FrayClient, antic: Antic, signal: AbortSignal): Promise<string> {
    const { encounter } = this.#group;
    const seat = await client.http<SeatReservation>("POST", `/matchmake/joinOrCreate/${BATTLE_ROOM}`, {
      encounter,
    });
    const url = `${client.url.replace(/^http/, "ws")}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`;
    const socket = new WebSocket(url);
    let timer: NodeJS.Timeout | undefined;
    socket.once("message", () => {
      this.#tally.counts.badJoins++;
      antic.joined(socket);
      timer = setInterval(() => antic.act(socket), antic.interval);
    });
    socket.on("error", () => undefined);
    try {
      const [code] = await once(socket, "close", { signal });
      return `closed with ${code}`;
    } catch {
      return signal.aborted ? "still there at the end" : "cut off";
    } finally {
      clearInterval(timer);
      socket.terminate();
    }
  }
}
