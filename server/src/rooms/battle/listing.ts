import type { BattleListing, RoomTicket } from "../matchmaking/admission.ts";
import type { Roster } from "../seats/roster.ts";
import type { LiveBattle } from "./live-battle.ts";

/** What matchmaking is told of a battle. */
export function listingFor(
  ticket: RoomTicket,
  live: LiveBattle,
  roster: Roster,
  over: boolean,
): BattleListing {
  const { encounter, invited } = ticket;
  const hidden = ticket.private === true || ticket.match !== undefined;
  return {
    encounter,
    battle: live.id,
    pack: live.loaded.hash,
    private: hidden,
    match: invited !== undefined,
    rematch: over ? undefined : ticket.rematch,
    open: !over && !hidden && !invited && roster.freeSeats > 0,
    players: over ? [] : roster.holders,
  };
}
