import { type LoadedPack, runInSlices } from "../../content/index.ts";
import { linkRosterInSlices } from "../../engine/encounters/setup.ts";
import { type LinkedSetup, setupSchema } from "../../engine/encounters/setup-config.ts";
import { encounterIn, type RoomTicket } from "../matchmaking/admission.ts";
import type { Arrival } from "../moving/adoption.ts";
import type { RoomNode } from "../node.ts";
import { Refusal } from "../refusal.ts";
import { freshBattle } from "./live-battle.ts";
import type { Founding } from "./match.ts";
import { weightOf } from "./weight.ts";

/** A new match's roster, linked against the pack that it will be played on. */
export interface LinkedFounding extends Founding {
  loaded: LoadedPack;
  linked: LinkedSetup;
}

/** Whole items take long to link, so the node's battles go on ticking meanwhile. */
export async function linkFounding(node: RoomNode, ticket: RoomTicket): Promise<LinkedFounding> {
  const founding = JSON.parse(ticket.founding!) as Founding;
  const loaded = node.host.pack();
  const linking = linkRosterInSlices(loaded.pack, setupSchema, founding.setup, ticket.encounter);
  return { ...founding, loaded, linked: await runInSlices(linking) };
}

/** A new battle, unless the node or the player may have no more. */
export function admitBattle(
  node: RoomNode,
  roomId: string,
  { request, encounter: id, invited }: RoomTicket,
  founding?: LinkedFounding,
): Arrival["recorder"] {
  // Colyseus makes a room if the one that matchmaking chose has just closed, but not for a spectator.
  if (request?.spectate && request.matched) throw new Refusal("notFound", "that battle has closed");
  const loaded = founding?.loaded ?? node.host.pack();
  const encounter = encounterIn(loaded.pack, id);
  if (request) node.attendance.check(request, roomId);
  node.makeSpace(encounter.access === "queue" && !invited && !founding, weightOf(encounter));
  return freshBattle(loaded, id, founding);
}
