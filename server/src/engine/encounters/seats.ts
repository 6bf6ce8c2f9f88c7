import type { ResultCode } from "../../../../shared/codes.ts";
import type { Battle } from "../battle.ts";
import type { OwnedItem } from "../gear/items.ts";
import { equip, stripGear } from "../gear/wear.ts";
import { Change } from "../observer.ts";
import type { UnitConfig } from "../units/config.ts";
import { despawn, spawn } from "../units/roster.ts";
import type { Unit } from "../units/unit.ts";
import type { EncounterConfig } from "./config.ts";

export interface Seat {
  readonly index: number;
  readonly team: number;
  /** Whose it is, also while they are away. */
  player: string | null;
  name: string;
  /** Its player is there to play it; otherwise its tree does. */
  present: boolean;
  unit: Unit;
  /** A player has left it mid-fight. It keeps its unit, or leaving and coming back would shed debuffs and cooldowns. */
  classFixed: boolean;
  /** The tick of its player's last cast. */
  lastCast: number;
}

export interface SeatRequest {
  readonly player: string;
  readonly name: string;
  readonly class?: string;
  readonly loadout?: readonly OwnedItem[];
  readonly team?: number;
}

/** Spawns everyone that an encounter starts with. */
export function populate(battle: Battle, encounter: EncounterConfig): void {
  encounter.seats.forEach(({ team, x, y, class: template }, index) => {
    const unit = spawn(battle, { template, team, x, y })!;
    unit.seat = {
      index,
      team,
      player: null,
      name: unit.name,
      present: false,
      unit,
      classFixed: false,
      lastCast: -1,
    };
    battle.seats.push(unit.seat);
  });
  for (const entry of encounter.spawns) {
    const { unit: template, name, team, x, y } = entry;
    spawn(battle, { template, name, team, x, y })?.mind.settle(entry);
  }
  battle.settle();
}

/** Gives a player a free seat, or hands their own back to them as it is. */
export function takeSeat(battle: Battle, request: SeatRequest): ResultCode {
  const own = battle.seatOf(request.player);
  if (own) return setPresent(own, true);

  const template = battle.encounter?.classes.find(({ id }) => id === request.class);
  const seat = freeSeat(battle, request.team, template);
  if (!seat) return "full";
  if (template && seat.unit.alive && !seat.classFixed && template !== ownTemplate(seat.unit))
    changeClass(seat, template);
  seat.player = request.player;
  seat.name = seat.unit.name = request.name;
  const fullMana = seat.unit.mana === seat.unit.maxMana;
  for (const { item, quality } of request.loadout ?? []) {
    // An item whose template has left the pack stays in the inventory and does nothing.
    const config = battle.pack.items.get(item);
    if (config) equip(seat.unit, config, quality);
  }
  if (fullMana) seat.unit.setMana(Infinity);
  return setPresent(seat, true);
}

/** Hands a seat to its tree. With `vacate`, someone else may take it. */
export function leaveSeat(seat: Seat, vacate: boolean): ResultCode {
  if (vacate) {
    seat.player = null;
    seat.classFixed = seat.unit.battle.tick > 0;
    seat.name = seat.unit.name = ownTemplate(seat.unit).name;
    stripGear(seat.unit, "removed");
  }
  return setPresent(seat, false);
}

function ownTemplate(unit: Unit): UnitConfig {
  return unit.forms.items[0]!.template;
}

function setPresent(seat: Seat, present: boolean): ResultCode {
  seat.present = present;
  seat.unit.mind.reset();
  seat.unit.action.input(0, 0, 0, 0, 0);
  seat.unit.changed(Change.identity);
  return "ok";
}

/** Prefers the team with the fewest players, then a living unit, then one that has the class already. */
function freeSeat(
  { seats }: Battle,
  team: number | undefined,
  template: UnitConfig | undefined,
): Seat | undefined {
  const players = (seat: Seat): number =>
    seats.filter((other) => other.team === seat.team && other.player !== null).length;
  const drawback = (seat: Seat): number =>
    players(seat) * 8 +
    (seat.unit.alive ? 0 : 4) +
    (!template || ownTemplate(seat.unit) === template ? 0 : seat.classFixed ? 2 : 1);
  const free = seats.filter((seat) => seat.player === null && (team === undefined || seat.team === team));
  return free.sort((a, b) => drawback(a) - drawback(b))[0];
}

/** The new unit stands where the old one did, as hurt as it was, so that joining is no heal. */
function changeClass(seat: Seat, template: UnitConfig): void {
  const old = seat.unit;
  const unit = spawn(old.battle, { template, team: seat.team, x: old.body.x, y: old.body.y });
  if (!unit) return;
  unit.setHp((old.hp / old.maxHp) * unit.maxHp);
  old.seat = null;
  unit.seat = seat;
  seat.unit = unit;
  despawn(old);
}
