// Whether a seat's player has had a real part in the fight. It follows from the journal alone, as rewards must.
import type { Battle } from "../battle.ts";
import type { Origin } from "../context.ts";
import type { Hit } from "../damage/hit.ts";
import type { SkillConfig } from "../skills/config.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import type { Seat } from "./seats.ts";
import { objectivesOf } from "./vars.ts";

/** A real part is one in this many of the fight's ticks, or of the team's damage and healing. */
const ONE_IN = 10;
/** The most that the wait between two acts counts for, and how long a unit is fighting after a blow. */
const PAUSE_SECONDS = 5;

/** What a player has done in their seat. */
export interface Part {
  /** The unit last moved or cast at their word, not its tree's. So what it has set going is theirs. */
  inHand: boolean;
  /** Their last cast has yet to touch the fight. */
  casting: boolean;
  /** The tick of their last act, or -1 if they have made none since they last sat down. */
  lastAct: number;
  /** Ticks from each act to the next. One act alone gives none. */
  fought: number;
  /** Damage and healing that were theirs, and that were the rest of their team's. */
  own: number;
  others: number;
  /** They had a real part when they died, after which there may be no more that they can do. */
  fell: boolean;
}

/** `before` is the part of whoever had the seat until now. */
export function newPart(before?: Part): Part {
  const others = before ? before.own + before.others : 0;
  return { inHand: false, casting: false, lastAct: -1, fought: 0, own: 0, others, fell: false };
}

/** Whether its player has had a real part in the fight so far. */
export function tookPart({ part, team, unit: { battle } }: Seat): boolean {
  if (part.fell) return true;
  if (part.fought > 0 && part.fought * ONE_IN >= battle.tick) return true;
  if (part.own > 0) return part.own * ONE_IN >= part.own + part.others;
  // A win that took no damage or healing was made some other way, by those who played.
  return part.inHand && part.others === 0 && battle.outcome?.winner === team;
}

/** The unit did something for its side. It is an act if a player is driving it. */
export function noteAct(unit: Unit): void {
  const part = drivenSeat(unit)?.part;
  if (!part) return;
  const { tick } = unit.battle;
  if (part.lastAct >= 0) part.fought += Math.min(tick - part.lastAct, pause(unit));
  part.lastAct = tick;
}

/** Each second that a player holds an objective is an act. */
export function noteObjectives(battle: Battle): void {
  const { encounter, tick, pack, seats } = battle;
  if (!encounter || tick % pack.settings.tickRate !== 0 || !seats.some(({ present }) => present)) return;
  for (const { id, at } of objectivesOf(battle)) {
    const radius = encounter.objectives[id]!.radius;
    if (!at || radius === undefined) continue;
    for (const { unit, part } of seats)
      if (part.inHand && unit.alive && distanceBetween(unit.body, at) <= radius) noteAct(unit);
  }
}

export function noteInput({ part }: Seat): void {
  part.inHand = true;
}

export function noteCast(unit: Unit, skill: SkillConfig): void {
  const { seat } = unit;
  if (seat && !unit.compulsion && unit.skills.includes(skill))
    seat.part.inHand = seat.part.casting = seat.present;
}

/** Something of `author`'s reached `target`. A cast is an act once it touches an enemy, or an ally who is fighting. */
export function noteTouch(author: Unit | null, target: Unit, origin: Origin | null): void {
  const seat = author && (author.summoner ?? author).seat;
  if (!seat?.part.casting || target === seat.unit || unbidden(author!, origin)) return;
  const { alive, homeTeam, battle, action } = target;
  if (homeTeam === seat.team && alive && battle.tick - action.defence.lastCombat > pause(target)) return;
  seat.part.casting = false;
  noteAct(seat.unit);
}

export function noteHit(hit: Hit): void {
  const { kind, target, buff, origin } = hit;
  const author = buff?.source ?? hit.source;
  if (!author || (kind === "heal") !== (target.homeTeam === author.homeTeam)) return;
  const { seat } = author;
  if (seat && buff === null && origin?.kind === "clip") {
    seat.part.inHand = seat.present;
    if (target !== author) noteAct(author);
  }
  noteTouch(author, target, origin);
  if (kind === "damage" && !hit.periodic && tanks(target, author)) noteAct(target);
  if (target !== author) credit(author, origin, hit.amount + hit.absorbed);
}

export function noteDeath({ seat }: Unit): void {
  if (seat?.present) seat.part.fell = tookPart(seat);
}

function credit(author: Unit, origin: Origin | null, worth: number): void {
  const by = (author.summoner ?? author).seat;
  const theirs = by !== null && by.part.inHand && !by.unit.compulsion;
  // A player neither earns by what happens unbidden, nor is outdone by it.
  if (worth === 0 || (unbidden(author, origin) && (by ? by.present || theirs : author.summoned))) return;
  for (const seat of author.battle.seats) {
    if (seat === by && theirs) seat.part.own += worth;
    else if (seat.team === author.homeTeam) seat.part.others += worth;
  }
}

/** No cast or move of a player's began it: it comes of gear, of what a unit is born with, or of a stray summon. */
function unbidden(author: Unit, origin: Origin | null): boolean {
  if (author.summoned) return author.summoner?.litter.includes(author) ?? true;
  return origin?.kind !== "skill" && origin?.kind !== "clip";
}

/** It guards against the blow, or has drawn it. To stand in a blast is neither. */
function tanks(unit: Unit, attacker: Unit): boolean {
  const part = drivenSeat(unit)?.part;
  if (!part) return false;
  return unit.action.defence.guardsAgainst(attacker) || (part.lastAct >= 0 && attacker.threat.top() === unit);
}

function drivenSeat({ seat, compulsion }: Unit): Seat | null {
  return seat?.present && !compulsion ? seat : null;
}

function pause({ battle }: Unit): number {
  return PAUSE_SECONDS * battle.pack.settings.tickRate;
}
