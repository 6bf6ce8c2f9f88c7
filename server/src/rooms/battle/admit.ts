import { encounterIn, type RoomTicket } from "../matchmaking/admission.ts";
import type { Arrival } from "../moving/adoption.ts";
import type { RoomNode } from "../node.ts";
import { Refusal } from "../refusal.ts";
import { freshBattle } from "./live-battle.ts";
import type { Founding } from "./match.ts";
import { weightOf } from "./weight.ts";

/** A new battle, unless the node or the player may have no more. */
export function admitBattle(
  node: RoomNode,
  roomId: string,
  { request, encounter: id, invited }: RoomTicket,
  founding?: Founding,
): Arrival["recorder"] {
  // Colyseus makes a room if the one that matchmaking chose has just closed, but not for a spectator.
  if (request?.spectate && request.matched) throw new Refusal("notFound", "that battle has closed");
  const loaded = node.host.pack();
  const encounter = encounterIn(loaded.pack, id);
  if (request) node.attendance.check(request, roomId);
  node.makeSpace(encounter.access === "queue" && !invited && !founding, weightOf(encounter));
  return freshBattle(loaded, id, founding);
}
