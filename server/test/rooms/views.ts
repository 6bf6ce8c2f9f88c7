// What a viewer should know, read straight from the engine, beside what a client does know.
import { snapshotOf, toWire } from "../../../shared/motion/index.ts";
import {
  motionOf,
  UNIT_FLAGS,
  visibleAreas,
  visibleBuffs,
  visibleUnits,
  type BattleState,
} from "../../../shared/wire/index.ts";
import { canSee, canSeeBuff, STAT, type Battle, type Unit } from "../../src/engine/index.ts";

const POSITION_SLACK = 4;

const byId = <T extends { id: number }>(items: T[]) => items.sort((a, b) => a.id - b.id);

/** Where there is a radius or fog, `inView` narrows it. */
export function serverView(battle: Battle, viewer: Unit | null, inView = (_unit: Unit) => true) {
  const units = battle.units.filter((unit) => canSee(viewer, unit) && inView(unit));
  const named = (unit: Unit | null) =>
    unit && (!battle.encounter?.view.fog || units.includes(unit)) ? unit.id : 0;
  const buffs = units.flatMap((unit) => unit.buffs.filter((buff) => canSeeBuff(viewer, buff)));
  return {
    units: units.map((unit) => ({
      id: unit.id,
      facts: [
        unit.name,
        unit.template.index,
        unit.team,
        unit.hp,
        unit.maxHp,
        Math.floor(unit.mana),
        unit.shield,
      ],
      flags: [unit.alive, unit.can("move"), unit.compulsion !== null, unit.hidden],
      clip: [unit.action.clip?.index ?? 0, unit.action.clipStart, unit.action.pose, toWire(unit.body.z)],
      skills: (unit.seat ? unit.skills : []).map((skill) => {
        const { charges, rechargeAt } = unit.cooldowns.of(skill);
        return [skill.index, charges, rechargeAt];
      }),
    })),
    buffs: byId(
      buffs.map(({ id, config, owner, source, stacks, endsAt }) => ({
        id,
        facts: [config.index, owner.id, named(source), stacks, endsAt === Infinity ? 0 : endsAt],
      })),
    ),
    areas: battle.areas.list.filter(({ anchor }) => !anchor || canSee(viewer, anchor)).map(({ id }) => id),
    seats: battle.seats.map((seat) => [seat.unit.id, seat.player === null ? "" : seat.name]),
    motion: units.map((unit) => ({
      ...snapshotOf(unit.action),
      speed: toWire(unit.stat(STAT.speed)),
      ...(unit !== viewer && { buffered: 0, connected: false }),
      driven: unit.seat?.present === true,
    })),
  };
}

export type View = ReturnType<typeof serverView>;

/** A client's state in the same shape. What the wire keeps only roughly is taken from `truth` if it is near enough. */
export function clientView(state: BattleState, truth: View): View {
  const units = byId(visibleUnits(state));
  const { alive, move, compelled, hidden } = UNIT_FLAGS;
  return {
    units: units.map((unit) => ({
      id: unit.id,
      facts: [unit.name, unit.template, unit.team, unit.hp, unit.maxHp, unit.mana, unit.shield],
      flags: [alive, move, compelled, hidden].map((flag) => (unit.flags & flag) !== 0),
      clip: [unit.clip, unit.clipStart, unit.pose, unit.z],
      skills: [...unit.skills.values()].map(({ skill, charges, rechargeAt }) => [skill, charges, rechargeAt]),
    })),
    buffs: byId(
      visibleBuffs(state).map(({ id, buff, owner, source, stacks, endsAt }) => ({
        id,
        facts: [buff, owner, source, stacks, endsAt],
      })),
    ),
    areas: byId(visibleAreas(state)).map(({ id }) => id),
    seats: state.seats.map((seat) => [seat.unit, seat.name]),
    motion: units.map((unit, index) => {
      const exact = truth.motion[index];
      const own = { ...motionOf(unit, state), speed: unit.speed, driven: exact?.driven ?? false };
      const rough = exact && !exact.driven && Math.hypot(own.x - exact.x, own.y - exact.y) <= POSITION_SLACK;
      return rough ? exact : own;
    }),
  };
}
