// The engine's buffs, areas and hits as the wire has them.
import { toWire } from "../../../../../shared/motion/index.ts";
import { AreaState, BuffState, type HitEvent } from "../../../../../shared/wire/index.ts";
import { canSee, canSeeBuff, type Area, type Buff, type Hit, type Unit } from "../../../engine/index.ts";
import { writeCourse } from "./reckoner.ts";

/** A viewer of `null` is the public. A hidden unit's buffs are hidden with it. */
export function seesBuff(viewer: Unit | null, buff: Buff): boolean {
  return canSeeBuff(viewer, buff) && canSee(viewer, buff.owner);
}

/** An area that follows a unit would give its place away. */
export function seesArea(viewer: Unit | null, area: Area): boolean {
  return area.anchor === null || canSee(viewer, area.anchor);
}

export function copyBuff(
  buff: Buff,
  state = new BuffState({ id: buff.id, buff: buff.config.index, owner: buff.owner.id }),
): BuffState {
  const permanent = buff.endsAt === Infinity;
  state.source = buff.source?.id ?? 0;
  state.skill = buff.origin?.skill?.index ?? -1;
  state.stacks = buff.stacks;
  state.level = buff.level;
  state.endsAt = permanent ? 0 : buff.endsAt;
  state.duration = permanent ? 0 : buff.duration;
  return state;
}

export function copyArea(area: Area, tick: number, state = new AreaState()): AreaState {
  state.id = area.id;
  state.kind = area.kind;
  state.look = area.look;
  state.source = area.source.id;
  state.team = area.team;
  state.skill = area.origin?.skill?.index ?? -1;
  writeCourse(state, toWire(area.x), toWire(area.y), toWire(area.vx), toWire(area.vy));
  if (area.vx !== 0 || area.vy !== 0) state.movedAt = tick;
  state.facing = area.facing;
  state.reach = toWire(area.reach);
  // Rounded down to 0, a narrow cone or line would be drawn as a full circle.
  state.arc = area.arc ? Math.max(1, Math.round(area.arc)) : 0;
  state.width = area.width ? Math.max(1, toWire(area.width)) : 0;
  if (area.inner !== undefined) state.inner = String(toWire(area.inner));
  state.startedAt = area.startedAt;
  state.endsAt = area.endsAt === Infinity ? 0 : area.endsAt;
  return state;
}

/** Null if the viewer cannot see who was struck. What a secret buff does is shown without its name. */
export function hitAsSeen(viewer: Unit | null, hit: Hit): HitEvent | null {
  if (!canSee(viewer, hit.target)) return null;
  const named = hit.buff === null || seesBuff(viewer, hit.buff);
  return {
    type: hit.kind,
    source: hit.source?.id ?? 0,
    target: hit.target.id,
    amount: hit.amount,
    absorbed: hit.absorbed,
    crit: hit.crit,
    periodic: hit.periodic,
    blocked: hit.blocked,
    outcome: hit.outcome,
    school: hit.school?.index ?? -1,
    skill: named ? (hit.origin?.skill?.index ?? -1) : -1,
    buff: named ? (hit.buff?.config.index ?? -1) : -1,
  };
}
