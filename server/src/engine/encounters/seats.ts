import type { ResultCode } from "../../../../shared/codes.ts";
import type { Battle } from "../battle.ts";
import type { OwnedItem } from "../gear/items.ts";
import { equip, stripGear } from "../gear/wear.ts";
import { LIMITS } from "../limits.ts";
import { Change } from "../observer.ts";
import { linkBeside } from "../pack/extension.ts";
import { grantResources } from "../resources/pools.ts";
import type { UnitConfig } from "../units/config.ts";
import { applyInnate, despawn, spawn } from "../units/roster.ts";
import type { Unit } from "../units/unit.ts";
import type { EncounterConfig } from "./config.ts";
import { newPart, type Part } from "./part.ts";
import { beginScript, runScript } from "./script.ts";
import { adopt, type Character, dress, seatAmong, seatEntrants } from "./setup.ts";
import { type Entrant, entrantSchema, type EntrantInput, type LinkedSetup } from "./setup-config.ts";
import { changeBattleVar } from "./vars.ts";

export interface Seat {
  readonly index: number;
  team: number;
  /** Whose it is, also while they are away. */
  player: string | null;
  name: string;
  /** Its player is there to play it; otherwise its tree does. */
  present: boolean;
  unit: Unit;
  /** Everyone who has held it, the latest last. None of them may take another seat in this battle. */
  holders: string[];
  /** What the latest has done in it. */
  part: Part;
  /** The tick of its player's last cast. */
  lastCast: number;
  /** The tick in which its dead unit comes back, if it will. */
  respawnAt: number | null;
  /** Only in a seat whose player has brought one. */
  character?: Character;
}

export interface SeatRequest {
  readonly player: string;
  readonly name: string;
  readonly class?: string;
  readonly loadout?: readonly OwnedItem[];
  readonly team?: number;
  /** A seat's index. By default, the one that `seatFor` chooses. */
  readonly seat?: number;
}

/** Spawns everyone that an encounter starts with. */
export function populate(battle: Battle, encounter: EncounterConfig, setup?: LinkedSetup): void {
  const given = setup ? adopt(battle, setup) : { vars: {}, players: [] };
  if (typeof given === "string") throw new Error(`the battle's setup does not fit its pack: ${given}`);
  for (const [name, value] of Object.entries(given.vars)) changeBattleVar(battle, name, () => value);
  const entrants = seatEntrants(encounter.seats, given.players);
  beginScript(battle, encounter);
  encounter.seats.forEach(({ team, x, y, class: usual }, index) => {
    const entrant = entrants.get(index);
    const unit = spawn(battle, { template: entrant?.class ?? usual, stats: entrant?.stats, team, x, y })!;
    unit.seat = {
      index,
      team,
      player: null,
      name: unit.name,
      present: false,
      unit,
      holders: [],
      part: newPart(),
      lastCast: -1,
      respawnAt: null,
    };
    battle.seats.push(unit.seat);
    outfit(unit);
    if (entrant) dress(unit.seat, entrant);
  });

  for (const entry of encounter.spawns) {
    const { unit: template, name, team, x, y } = entry;
    spawn(battle, { template, name, team, x, y })?.mind.takePath(entry.path);
  }
  battle.settle();
  runScript(battle, "onStart");
}

/** The seat that a player has held in this battle, whoever has it now. */
export function seatHeldBy({ seats }: Battle, player: string): Seat | undefined {
  return seats.find((seat) => seat.holders.includes(player));
}

/**
 * The seat that a player would get, of those that `offered` allows. One who has had a seat gets that one or none.
 * A newcomer gets a living unit of the class asked for, on the team with the fewest players.
 */
export function seatFor(
  battle: Battle,
  request: Pick<SeatRequest, "player" | "class" | "team">,
  offered: (seat: Seat) => boolean,
): Seat | undefined {
  const held = seatHeldBy(battle, request.player);
  if (held) return held.holders.at(-1) === request.player && offered(held) ? held : undefined;

  const { seats } = battle;
  const template = classIn(battle, request.class);
  const hasClass = (seat: Seat): boolean => !template || ownTemplate(seat.unit) === template;
  // A unit that has been played is never replaced, or a second account would shed its debuffs and cooldowns.
  const mayChange = (seat: Seat): boolean => seat.holders.length === 0 && battle.units.length < LIMITS.units;
  const players = (seat: Seat): number =>
    seats.filter((other) => other.team === seat.team && other.player !== null).length;
  // One that has been left comes last, since its player may come back.
  const drawback = (seat: Seat): number =>
    players(seat) * 4 + (seat.holders.length > 0 ? 2 : 0) + (hasClass(seat) ? 0 : 1);
  return seats
    .filter((seat) => seat.player === null && seat.team === (request.team ?? seat.team) && offered(seat))
    .filter((seat) => seat.unit.alive && (hasClass(seat) || mayChange(seat)))
    .sort((a, b) => drawback(a) - drawback(b))[0];
}

/** Gives a player a free seat, or hands their own back to them as it is. */
export function takeSeat(battle: Battle, request: SeatRequest): ResultCode {
  const seat = seatFor(battle, request, ({ index }) => index === (request.seat ?? index));
  if (!seat) return "full";
  if (seat.player !== null) return setPresent(seat, true);
  const returning = seat.holders.at(-1) === request.player;
  const template = classIn(battle, request.class);
  if (!returning && template && template !== ownTemplate(seat.unit)) changeClass(seat, template);
  seat.player = request.player;
  seat.name = seat.unit.name = request.name;
  if (returning) return setPresent(seat, true);

  seat.holders.push(request.player);
  seat.part = newPart(seat.part);
  stripGear(seat.unit);
  const fullMana = seat.unit.mana === seat.unit.maxMana;
  for (const { item, quality } of request.loadout ?? []) {
    // An item whose template has left the pack stays in the inventory and does nothing.
    const config = battle.pack.items.get(item);
    if (config) equip(seat.unit, config, quality);
  }
  if (fullMana) seat.unit.setMana(Infinity);
  return setPresent(seat, true);
}

/** Keeps a free seat, whose unit lives, for a player who brings a character. Its tree plays until they take it. */
export function enrol(battle: Battle, player: EntrantInput): ResultCode {
  const { seats, encounter } = battle;
  if (seatHeldBy(battle, player.id)) return "unmet";
  const free = seats
    .filter((seat) => seat.player === null && seat.unit.alive)
    .map(({ index, team }) => ({ index, team, class: encounter!.seats[index]!.class }));
  const takenTeams = seats.flatMap((seat) => (seat.player === null ? [] : seat.team));
  const place = seatAmong(free, takenTeams, {
    team: player.team,
    class: classIn(battle, player.class?.toString()),
  });
  if (!place || battle.units.length >= LIMITS.units) return "full";
  const entrant = adopt(battle, linkBeside(battle.extended, entrantSchema, player, encounter!.id));
  if (typeof entrant === "string") return "unknown";
  const seat = seats[place.index]!;
  delete seat.character;
  changeClass(seat, entrant.class ?? place.class, entrant.stats);
  seat.part = newPart(seat.part);
  dress(seat, entrant);
  return "ok";
}

/** Hands a seat to its tree. With `vacate`, someone else may take it. */
export function leaveSeat(seat: Seat, vacate: boolean): ResultCode {
  if (vacate) {
    seat.player = null;
    seat.name = seat.unit.name = ownTemplate(seat.unit).name;
  }
  // Once the fight has begun the gear stays on, or leaving and coming back would renew its shields and charges.
  if (vacate && seat.unit.battle.tick === 0 && !seat.character) {
    seat.holders = [];
    stripGear(seat.unit);
  }
  return setPresent(seat, false);
}

export function ownTemplate(unit: Unit): UnitConfig {
  return unit.ownForm.template;
}

function classIn({ encounter }: Battle, id: string | undefined): UnitConfig | undefined {
  return encounter?.classes.find((template) => template.id === id);
}

function setPresent(seat: Seat, present: boolean): ResultCode {
  seat.present = present;
  seat.part.lastAct = -1;
  seat.unit.mind.reset();
  seat.unit.action.input(0, 0, 0, 0, 0);
  seat.unit.changed(Change.identity);
  return "ok";
}

/** The new unit stands where the old one did, as hurt as it was, so that joining is no heal. */
function changeClass(seat: Seat, template: UnitConfig, stats?: Entrant["stats"]): void {
  const old = seat.unit;
  const unit = spawn(old.battle, { template, stats, team: seat.team, x: old.body.x, y: old.body.y });
  if (!unit) return;
  old.seat = null;
  unit.seat = seat;
  seat.unit = unit;
  outfit(unit);
  unit.setHp((old.hp / old.maxHp) * unit.maxHp);
  despawn(old);
}

/** Gives a unit that has just been seated what the encounter has for every seat. */
function outfit(unit: Unit): void {
  unit.mind.rouse();
  const { buffs, resources } = unit.battle.encounter!.everySeat;
  grantResources(unit, resources);
  for (const buff of buffs) applyInnate(unit, buff);
}
