import { Metadata, type Schema } from "@colyseus/schema";
import { secretsOf, visibleAreas, visibleBuffs, visibleUnits } from "./reading.ts";
import { AreaState, BuffState, SeatState, SkillState, UnitState, type BattleState } from "./state.ts";

const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 16777619);

function mixText(hash: number, text: string): number {
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** Makes a function that sums a hash of each item's plain fields, so that their order does not matter. */
function summing(type: new () => Schema): (items: Iterable<object>) => number {
  const names = Object.keys(Metadata.getFields(type));
  return (items) => {
    let sum = 0;
    for (const item of items) {
      let hash = 0x811c9dc5;
      for (const name of names) {
        const value = (item as Record<string, unknown>)[name];
        if (typeof value === "number" || typeof value === "boolean") hash = mix(hash, Number(value));
        else if (typeof value === "string") hash = mixText(hash, value);
      }
      sum += hash ^ (hash >>> 15);
    }
    return sum;
  };
}

const sumUnits = summing(UnitState);
const sumSkills = summing(SkillState);
const sumBuffs = summing(BuffState);
const sumAreas = summing(AreaState);
const sumSeats = summing(SeatState);

/**
 * A digest of all that one client should hold. It differs from the server's after a desync, and when a value
 * did not survive the wire: the server's state holds each value whole, whatever its field can carry.
 */
export function stateChecksum(state: BattleState, secrets = secretsOf(state)): number {
  const units = visibleUnits(state, secrets);
  let sum = state.tick + sumUnits(units) + sumSeats(state.seats);
  sum += sumBuffs(visibleBuffs(state, secrets)) + sumAreas(visibleAreas(state, secrets));
  for (const unit of units) sum += sumSkills(unit.skills.values());
  const { vars, objectives, openWalls, respawns } = state;
  for (const text of [
    secrets?.skills,
    secrets?.extras,
    secrets?.offer,
    vars,
    objectives,
    openWalls,
    respawns,
  ])
    if (text) sum += mixText(0, text);
  return sum >>> 0;
}
