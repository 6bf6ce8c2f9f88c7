import type { Battle } from "../battle.ts";
import { Change } from "../observer.ts";
import { revive } from "../units/death.ts";
import type { Seat } from "./seats.ts";

export function setRespawn(seat: Seat, tick: number | null): void {
  if (seat.respawnAt === tick) return;
  seat.respawnAt = tick;
  seat.unit.changed(Change.seat);
}

/** Starts the countdown of a seat whose unit has died, if the encounter has one for it. */
export function startRespawn(seat: Seat): void {
  const { battle, mind } = seat.unit;
  const respawn = battle.encounter?.respawn;
  if (!respawn || (respawn.if && !respawn.if(mind.context))) return;
  setRespawn(seat, battle.tick + Math.max(1, respawn.after(mind.context) || 0));
}

export function respawnSeats(battle: Battle): void {
  const { encounter } = battle;
  if (!encounter?.respawn) return;
  for (const { unit, index, respawnAt } of battle.seats) {
    if (respawnAt === null || respawnAt > battle.tick) continue;
    const { x, y } = encounter.respawn.at?.(unit.mind.context) ?? encounter.seats[index]!;
    battle.space.place(unit, x, y);
    revive(unit);
    unit.setMana(Infinity);
    battle.settle();
  }
}
