// Every use that the server makes of a private member of Colyseus, ws or Node. server/test/rooms/internals.alone.test.ts
// holds each to what is assumed here, and the installed packages to `TESTED_ON`.
import type { EventEmitter } from "node:events";
import { Socket } from "node:net";
import { matchMaker, type Client, type ClientPrivate, type IRoomCache, type Room } from "@colyseus/core";
import type { RedisDriver } from "@colyseus/redis-driver";
import type { Redis } from "ioredis";
import type { WebSocket } from "ws";

/** The oldest and the newest version of each package on which the contract tests have passed. */
export const TESTED_ON = {
  "@colyseus/core": ["0.18.17", "0.18.17"],
  "@colyseus/redis-driver": ["0.18.3", "0.18.3"],
  ws: ["8.23.4", "8.23.4"],
} as const;

type Reader = (client: Client, frame: Buffer) => void;

/**
 * The stream under a client's WebSocket, if frames can go straight into it. A studio's own server may use
 * another transport, or compress, which queues frames inside `ws`.
 */
export function streamOf(ref: Client["ref"]): Socket | undefined {
  const { _socket: stream, extensions } = ref as WebSocket & { _socket?: Socket };
  return extensions === "" ? stream : undefined;
}

/** The file descriptor of a plain TCP stream, or -1. That of a TLS stream takes only ciphertext, and Windows has none. */
export function descriptorOf(stream: Socket): number {
  const { _handle: handle } = stream as Socket & { _handle?: { fd: number } | null };
  return stream.constructor === Socket && handle ? handle.fd : -1;
}

/** Whether a client has acknowledged its join. Its `state` no longer says so once it is leaving. */
export function acknowledged(client: Client): boolean {
  return (client as Client & ClientPrivate)._joinedAt !== undefined;
}

/** Colyseus calls `onDispose` only once it has unlisted the room: with Redis down, never. This comes regardless. */
export function onceDisposing(room: Room, listener: () => void): void {
  (room["_events"] as EventEmitter).once("dispose", listener);
}

/** Gives the frames of clients who join from now on to `receive`. Returns the room's own way to read one. */
export function divertFrames(room: Room, receive: Reader): Reader {
  const read = room["_onMessage"].bind(room) as Reader;
  room["_onMessage"] = receive;
  return read;
}

/** A room's entry in matchmaking's list, as its own node has it. */
export function listingOf(room: Room): IRoomCache {
  return room["_listing"] as IRoomCache;
}

/** Keeps a room that is about to close off the entry under its id, which is another node's by now. */
export function disownListing(room: Room): void {
  Object.assign(listingOf(room), { roomId: undefined });
}

/** Makes a room in this process, whichever one matchmaking would choose. */
export function createRoomHere(name: string, options: object): Promise<IRoomCache> {
  return matchMaker.handleCreateRoom(name, options);
}

export function redisOf(driver: RedisDriver): Redis {
  return driver["_client"] as Redis;
}

/** The stock driver shares one request among its callers, and would keep a failed one for good. */
export function forgetFailedReads(driver: RedisDriver): void {
  const getRooms = driver["getRooms"].bind(driver) as (name?: string) => Promise<IRoomCache[]>;
  driver["getRooms"] = (name?: string) =>
    getRooms(name).catch((error: unknown) => {
      driver["_concurrentRoomCacheRequest"] = undefined;
      driver["_roomCacheRequestByName"] = {};
      throw error;
    });
}
