import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker, type IRoomCache } from "@colyseus/core";
import { Turns } from "../../../../shared/turns.ts";
import type { RefusalReason } from "../../../../shared/wire/index.ts";
import { Refusal } from "../refusal.ts";

const LOCK_POLL_MS = 20;
/** A node that holds the lock for longer is taken to have died. At worst that makes one room too many. */
const LOCK_PATIENCE_MS = 3000;
const GIVE_UP_MS = 9000;
const LOCK_KEY = "fray:creating";

/** One player's search for a room. */
export interface Search {
  roomName: string;
  /** Undefined for the rooms of every encounter. */
  encounter: string | undefined;
  /** The rooms worth asking, best first. They arrive oldest first. */
  choose(rooms: IRoomCache[]): IRoomCache[];
  /** The argument for each room's `claim`. */
  request: object;
  /** The options for a new room that holds a place for this player, or the refusal if none may be made. */
  create: object | Refusal;
  /** A room's refusals that end the search, as `tooManyRooms` always does. */
  final?: RefusalReason[];
}

/** What a room's `claim` answers: null, or a refusal's message, since it may have to cross nodes. */
export type ClaimAnswer = string | null;

export function answerClaim(claim: () => void): ClaimAnswer {
  try {
    claim();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Asks a room, on whichever node, to hold a place. Resolves with its refusal, if any. */
export async function claimIn(roomId: string, request: object): Promise<Refusal | null> {
  type Claimable = { claim(request: object): ClaimAnswer };
  const message: ClaimAnswer = await matchMaker.remoteRoomCall<Claimable>(roomId, "claim", [request]);
  return message === null ? null : Refusal.from({ message });
}

/**
 * Finds each player a room. Colyseus picks a room and then reserves in it, so a crowd that arrives at
 * once scatters. Here the room itself grants the place, and only one new room is made at a time.
 */
export class Placement {
  private readonly turns = new Turns();

  /** The id of a room that now holds a place for the player. */
  async place(search: Search): Promise<string> {
    const deadline = performance.now() + GIVE_UP_MS;
    const found = await this.findRoom(search);
    if (found !== null) return found;
    const { create } = search;
    if (create instanceof Refusal) throw create;

    const key = `${search.roomName}:${search.encounter}`;
    return this.turns.run(key, () => {
      if (performance.now() > deadline)
        throw new Refusal("unavailable", "matchmaking is too slow; try again");
      return this.findOrCreate(search, create, key);
    });
  }

  private async findOrCreate(search: Search, options: object, key: string): Promise<string> {
    const lock = `${LOCK_KEY}:${key}`;
    const patience = performance.now() + LOCK_PATIENCE_MS;
    for (;;) {
      const found = await this.findRoom(search);
      if (found !== null) return found;
      const askers = await matchMaker.presence.hincrbyex(lock, "askers", 1, (2 * LOCK_PATIENCE_MS) / 1000);
      if (askers === 1 || performance.now() > patience) break;
      await sleep(LOCK_POLL_MS);
    }
    try {
      return (await this.findRoom(search)) ?? (await matchMaker.createRoom(search.roomName, options)).roomId;
    } finally {
      await matchMaker.presence.hdel(lock, "askers");
    }
  }

  private async findRoom(search: Search): Promise<string | null> {
    const { roomName: name, encounter, final = [] } = search;
    const listed = await matchMaker.query(encounter === undefined ? { name } : { name, encounter });
    listed.sort((a, b) => Number(a.createdAt) - Number(b.createdAt) || (a.roomId < b.roomId ? -1 : 1));
    const silent = new Set<string>();
    for (const { roomId, processId } of search.choose(listed)) {
      if (silent.has(processId)) continue;
      const refusal = await claimIn(roomId, search.request).catch(async () => {
        silent.add(processId);
        // If the node is dead, this also takes its rooms off the list.
        if (processId !== matchMaker.processId) await matchMaker.healthCheckProcessId(processId);
        return undefined;
      });
      if (refusal === null) return roomId;
      if (refusal && ["tooManyRooms", ...final].includes(refusal.reason)) throw refusal;
    }
    return null;
  }
}
