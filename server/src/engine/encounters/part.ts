// Whether a seat's player has had a real part in the fight. It follows from the journal alone, as rewards must.
import type { Hit } from "../damage/hit.ts";
import type { SkillConfig } from "../skills/config.ts";
import type { Unit } from "../units/unit.ts";
import type { Seat } from "./seats.ts";

/** A real part is one in this many of the fight's ticks, or of the team's damage and healing. */
const ONE_IN = 10;
/** The most that the wait between two acts counts for. */
const PAUSE_SECONDS = 5;

/** What a player has done in their seat. An act is a cast from the skill bar, or a blow of a move. */
export interface Part {
  /** The tick of their last act, or -1 if they have made none since they last sat down. */
  lastAct: number;
  /** Ticks from each act to the next. One act alone gives none. */
  fought: number;
  /** Damage and healing by their own hand, and by everything on their team. */
  own: number;
  team: number;
  /** They had a real part when they died, after which there was no more that they could do. */
  fell: boolean;
}

export function newPart(team = 0): Part {
  return { lastAct: -1, fought: 0, own: 0, team, fell: false };
}

/** Whether its player has had a real part in the fight so far. */
export function tookPart({ part, unit }: Seat): boolean {
  if (part.fell) return true;
  if (part.fought > 0 && part.fought * ONE_IN >= unit.battle.tick) return true;
  return part.own > 0 && part.own * ONE_IN >= part.team;
}

export function noteCast(unit: Unit, skill: SkillConfig): void {
  const seat = drivenSeat(unit);
  if (seat && unit.skills.includes(skill)) act(seat);
}

export function noteDeath({ seat }: Unit): void {
  if (seat?.present) seat.part.fell = tookPart(seat);
}

function drivenSeat({ seat, compulsion }: Unit): Seat | null {
  return seat?.present && !compulsion ? seat : null;
}

function act({ part, unit: { battle } }: Seat): void {
  const pause = PAUSE_SECONDS * battle.pack.settings.tickRate;
  if (part.lastAct >= 0) part.fought += Math.min(battle.tick - part.lastAct, pause);
  part.lastAct = battle.tick;
}

export function noteHit({ kind, source, target, amount, absorbed, buff, origin }: Hit): void {
  if (!source) return;
  const { seats } = source.battle;
  const helps = (kind === "heal") === (target.homeTeam === source.homeTeam);
  const worth = helps ? amount + absorbed : 0;
  if (worth > 0) for (const seat of seats) if (seat.team === source.homeTeam) seat.part.team += worth;
  // Poisons, thorns and auras go on while their player does nothing.
  const seat = buff === null ? drivenSeat(source) : null;
  if (!seat) return;
  seat.part.own += worth;
  if (origin?.kind === "clip") act(seat);
}
