// Seats players who bring characters of their own.
import type { z } from "zod";
import type { Battle } from "../battle.ts";
import type { BuffConfig } from "../buffs/config.ts";
import { removeBuff } from "../buffs/lifecycle.ts";
import { equip } from "../gear/wear.ts";
import { Change } from "../observer.ts";
import { beside, type LinkedBeside } from "../pack/extension.ts";
import type { Pack } from "../pack/pack.ts";
import { grantResources, resourceMax } from "../resources/pools.ts";
import type { SkillConfig } from "../skills/config.ts";
import type { UnitConfig } from "../units/config.ts";
import { applyInnate } from "../units/roster.ts";
import type { Seat } from "./seats.ts";
import { type Entrant, entrantSchema } from "./setup-config.ts";

/** What a seat's unit has beside its template, for as long as the battle lasts. */
export interface Character {
  readonly template: UnitConfig;
  /** In place of that template's. */
  readonly skills: readonly SkillConfig[] | null;
  readonly buffs: readonly { readonly buff: BuffConfig; readonly level: number; readonly stacks: number }[];
}

/** As `linkBeside` for data with `players`, pausing after each so that a server can go on ticking. */
export function* linkRosterInSlices<T extends { players: Entrant[] }>(
  pack: Pack,
  schema: z.ZodType<T>,
  raw: { players?: unknown },
  encounter?: string,
): Generator<void, LinkedBeside<T>> {
  const { link, finish } = beside(pack, raw, encounter);
  const listed: unknown[] = Array.isArray(raw.players) ? raw.players : [];
  const rest = link?.parse(schema, listed.length > 0 ? { ...raw, players: [] } : raw);
  const players: Entrant[] = [];
  for (const [index, player] of listed.entries()) {
    players.push(link?.at("players", index).parse(entrantSchema, player) as Entrant);
    yield;
  }
  return finish(rest && { ...rest, players });
}

/** Gives what was linked for this battle, which gains the items that it brings; or its mistakes, as text. */
export function adopt<T extends object>(
  battle: Battle,
  { value, problems, pack }: LinkedBeside<T>,
): T | string {
  if (value) battle.extend(pack);
  return value ?? problems.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; ");
}

interface Offered {
  readonly index: number;
  readonly team: number;
  readonly class: UnitConfig;
}

/** Of the `free` seats, one on the team asked for or else on the one with the fewest players: of that class, if any is. */
export function seatAmong<S extends Offered>(
  free: readonly S[],
  takenTeams: readonly number[],
  wanted: Partial<Pick<Offered, "team" | "class">>,
): S | undefined {
  const players = new Map<number, number>();
  for (const team of takenTeams) players.set(team, (players.get(team) ?? 0) + 1);
  const drawback = (seat: S): number =>
    (players.get(seat.team) ?? 0) * 2 + (seat.class === wanted.class ? 0 : 1);
  return free
    .filter(({ team }) => team === (wanted.team ?? team))
    .sort((a, b) => drawback(a) - drawback(b))[0];
}

/** By seat index. Those who name their team go first, so that there is a seat for all. */
export function seatEntrants(
  seats: readonly Omit<Offered, "index">[],
  entrants: Entrant[],
): Map<number, Entrant> {
  const seated = new Map<number, Entrant>();
  const all = seats.map((seat, index) => ({ ...seat, index }));
  for (const entrant of entrants.toSorted((a, b) => Number(!a.team) - Number(!b.team))) {
    const free = all.filter(({ index }) => !seated.has(index));
    const takenTeams = [...seated.keys()].map((index) => seats[index]!.team);
    seated.set(seatAmong(free, takenTeams, entrant)!.index, entrant);
  }
  return seated;
}

/** Gives a seat, whose unit is new and has their stats, to a player who has yet to come. */
export function dress(seat: Seat, { id, name, skills, buffs, items, resources }: Entrant): void {
  const { unit } = seat;
  const fullMana = unit.mana === unit.maxMana;
  seat.player = id;
  seat.name = unit.name = name ?? unit.name;
  seat.holders.push(id);
  seat.character = { template: unit.ownForm.template, skills: skills ?? null, buffs };
  grantResources(
    unit,
    resources.map(([resource]) => resource),
  );
  for (const { buff } of buffs) {
    // Their level of it takes the place of the class's.
    for (const own of unit.instancesOf(buff))
      if (own.origin?.kind === "unit") removeBuff(own, "removed", true);
    applyInnate(unit, buff);
  }
  for (const { item, quality } of items) equip(unit, item, quality);
  // To start with a full or an empty one is not to fill or to empty it.
  for (const [resource, value] of resources)
    unit.resources!.set(resource, Math.min(value, resourceMax(unit, resource)));
  if (fullMana) unit.setMana(Infinity);
  unit.changed(Change.identity | Change.resources | Change.cooldowns);
}
