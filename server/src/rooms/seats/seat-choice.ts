import { ownTemplate, seatFor, seatHeldBy } from "../../engine/encounters/seats.ts";
import type { Battle, Seat } from "../../engine/index.ts";
import type { PlaceRequest } from "../matchmaking/admission.ts";
import { Refusal } from "../refusal.ts";

/** A seat, and the class to play in it if not its own. */
export interface Place {
  seat: number;
  class?: string;
}

/** The place that the battle's rules give a request, among the seats that nobody else has or is coming for. */
export function choosePlace(battle: Battle, request: PlaceRequest, taken: ReadonlySet<number>): Place {
  const player = request.identity.id;
  const free = (seat: Seat): boolean => !taken.has(seat.index);
  const held = seatHeldBy(battle, player);
  if (held) {
    if (seatFor(battle, { player }, free) && (!request.matched || suits(held, request)))
      return { seat: held.index };
    throw new Refusal("full", "a player has one seat in a battle, and yours has gone to another");
  }

  const space = (team: number): number =>
    battle.seats.filter((seat) => seat.team === team && free(seat)).length;
  const teams = request.team === undefined ? new Set(battle.seats.map((seat) => seat.team)) : [request.team];
  const roomiest = [...teams].sort((a, b) => space(b) - space(a));
  // In a room that they named, a player would rather have another class than their usual one than no seat.
  const wanted = request.class ?? request.usualClass;
  const choices = request.matched || request.class !== undefined ? [wanted] : [wanted, undefined];
  for (const choice of choices) {
    for (const team of roomiest) {
      const seat = seatFor(battle, { player, class: choice, team }, free);
      if (seat) return { seat: seat.index, class: choice };
    }
  }
  if (roomiest.every((team) => space(team) === 0)) throw new Refusal("full", "every seat is taken");
  throw new Refusal("full", `no free seat has a living ${request.class ?? "unit"}`);
}

/** Matchmaking sends a player back to a seat that they left only if it is what they now ask for. */
function suits({ unit, team }: Seat, request: PlaceRequest): boolean {
  const { id } = ownTemplate(unit);
  return unit.alive && team === (request.team ?? team) && id === (request.class ?? request.usualClass ?? id);
}
