import { setTimeout as sleep } from "node:timers/promises";
import { type IRoomCache, matchMaker } from "@colyseus/core";
import type { RequestHandler } from "express";
import { PROTOCOL_VERSION } from "../../../shared/wire/index.ts";
import type { BattleListing } from "./matchmaking/admission.ts";
import type { HostedBattle, RoomNode } from "./node.ts";
import { Refusal } from "./refusal.ts";
import { encodedCatalog } from "./sync/encoded-catalog.ts";

const MOST_KEPT = 8;
/** All who ask within this time share one reading of the cluster's rooms, so made-up hashes cost little. */
const GATHER_MS = 200;

/** Answers with the current pack's catalog, or with that of `?pack=HASH` if a battle on any node plays it. */
export function catalogRoute(node: RoomNode): RequestHandler {
  /** Those of other nodes' packs, the oldest first. */
  const fetched = new Map<string, Promise<Buffer>>();
  let listing: Promise<IRoomCache<BattleListing>[]> | undefined;

  async function fetchFrom(rooms: IRoomCache[]): Promise<Buffer> {
    for (const { roomId } of new Map(rooms.map((room) => [room.processId, room])).values()) {
      const text = await matchMaker.remoteRoomCall<HostedBattle>(roomId, "catalogText", []).catch(() => null);
      if (typeof text === "string") return Buffer.from(text);
    }
    throw new Refusal("unavailable", "no node that has this pack answered; try again");
  }

  async function find(hash: string): Promise<Buffer> {
    const packs = [node.host.pack(), ...Array.from(node.battles, ({ live }) => live.loaded)];
    const here = packs.find((loaded) => loaded.hash === hash);
    if (here) return (await encodedCatalog(here)).json;
    if (fetched.has(hash)) return fetched.get(hash)!;
    listing ??= sleep(GATHER_MS).then(() => {
      listing = undefined;
      return matchMaker.query({ name: node.battleRoomName() });
    });
    const rooms = (await listing).filter(({ metadata }) => metadata?.pack === hash);
    if (rooms.length === 0) throw new Refusal("notFound", "no running battle has a pack with that hash");
    if (!fetched.has(hash)) {
      if (fetched.size >= MOST_KEPT) fetched.delete(fetched.keys().next().value!);
      fetched.set(hash, fetchFrom(rooms));
      fetched.get(hash)!.catch(() => fetched.delete(hash));
    }
    return fetched.get(hash)!;
  }

  return async (request, response) => {
    const { pack: hash = node.host.pack().hash } = request.query;
    if (typeof hash !== "string") throw new Refusal("badOptions", "pack must be one hash");
    const json = await find(hash);
    // Express answers 304 by itself to a client that has this tag.
    response.set({ ETag: `"${PROTOCOL_VERSION}-${hash}"`, "Cache-Control": "private, no-cache" });
    response.type("json").send(json);
  };
}
