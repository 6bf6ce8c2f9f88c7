import { HEADINGS, shapeTouches, type Shape } from "../../shared/motion/index.ts";

/** What a bot needs to know of a unit. The SDK's `Unit` fits. */
export interface Combatant {
  readonly id: number;
  readonly team: number;
  readonly x: number;
  readonly y: number;
  readonly hp: number;
  readonly maxHp: number;
  readonly alive: boolean;
}

export interface UsableSkill {
  readonly id: string;
  readonly aim: "unit" | "ground" | "none";
  readonly targets: "enemies" | "allies" | "anyone" | "dead";
  /** Null or `Infinity` when it is unlimited. */
  readonly range: number | null;
}

/** The SDK's `Area` fits. `facing` is in radians. */
export interface Hazard extends Shape {
  readonly kind: string;
  readonly team: number;
  readonly x: number;
  readonly y: number;
  readonly facing: number;
  readonly reach: number;
}

export interface Situation {
  readonly me: Combatant;
  /** Everyone in the battle; `me` may be among them. */
  readonly units: Iterable<Combatant>;
  /** The skills that are off cooldown. */
  readonly skills: readonly UsableSkill[];
  readonly areas?: readonly Hazard[];
}

export interface Decision {
  /** The stick, -1 to 1. */
  x: number;
  y: number;
  /** A button to tap. */
  press?: string;
  cast?: { skill: string; target?: number; x?: number; y?: number };
}

const MELEE = 2.5;
/** An ally below this share of their health is worth a skill. */
const HURT = 0.8;
/** How far a bot keeps from the edge of a hazard. */
const BERTH = 1.5;
/** A skill with no aim is taken to work around its caster. */
const NEARBY = 5;
/** Players reach for a skill about once a second, and a bot decides five times as often. */
const CAST_CHANCE = 0.2;

function distance(a: Combatant, b: Combatant): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

function stick(angle: number, strength: number): Decision {
  return { x: Math.cos(angle) * strength, y: Math.sin(angle) * strength };
}

function aim(skill: UsableSkill, me: Combatant, target: Combatant | undefined): Decision["cast"] {
  if (!target) return undefined;
  const reach = skill.aim === "none" ? NEARBY : (skill.range ?? Infinity);
  if (distance(me, target) > reach) return undefined;
  if (skill.aim === "unit") return { skill: skill.id, target: target.id };
  return skill.aim === "ground" ? { skill: skill.id, x: target.x, y: target.y } : { skill: skill.id };
}

/** The way out of an enemy's telegraph or zone, if `me` is in one. */
function escape(me: Combatant, areas: readonly Hazard[]): number | undefined {
  for (const area of areas) {
    if (area.team === me.team || area.kind === "projectile") continue;
    const [dx, dy] = [me.x - area.x, me.y - area.y];
    const heading = Math.round((area.facing / (2 * Math.PI)) * HEADINGS);
    if (!shapeTouches(area, area.reach, heading, dx, dy, BERTH)) continue;
    const outwards = Math.atan2(dy, dx);
    if (area.arc === undefined && area.width === undefined) return outwards;
    return area.facing + (Math.sin(outwards - area.facing) < 0 ? -1 : 1) * (Math.PI / 2);
  }
  return undefined;
}

/** Walks in a new direction each time. */
export function wander(random: () => number): Decision {
  return stick(random() * 2 * Math.PI, 1);
}

/**
 * One decision of a fighting bot: get out of the fire, close on the nearest enemy, swing in reach, and now and then use a skill on
 * whoever suits it. It reads nothing but its arguments, so any client can be driven by it.
 */
export function decide({ me, units, skills, areas = [] }: Situation, random: () => number): Decision {
  if (!me.alive) return { x: 0, y: 0 };
  const wayOut = escape(me, areas);
  if (wayOut !== undefined) return stick(wayOut + (random() - 0.5) * 0.4, 1);
  let enemy: Combatant | undefined;
  let weakest = me;
  let fallen: Combatant | undefined;
  for (const unit of units) {
    if (unit.team !== me.team) {
      if (unit.alive && (!enemy || distance(me, unit) < distance(me, enemy))) enemy = unit;
    } else if (!unit.alive) fallen = unit;
    else if (unit.hp / unit.maxHp < weakest.hp / weakest.maxHp) weakest = unit;
  }

  let decision = wander(random);
  if (enemy) {
    const gap = distance(me, enemy);
    // The sway keeps the stick changing, as a hand does, and gets a bot around pillars.
    const sway = (random() - 0.5) * (gap > MELEE ? 1.4 : 0.6);
    decision = stick(Math.atan2(enemy.y - me.y, enemy.x - me.x) + sway, gap > MELEE ? 1 : 0.4);
    if (gap < MELEE + 1) decision.press = "attack";
  }
  if (random() < CAST_CHANCE) {
    const hurt = weakest.hp < weakest.maxHp * HURT ? weakest : undefined;
    const targets = { enemies: enemy, anyone: enemy, allies: hurt, dead: fallen };
    const casts = skills.flatMap((skill) => aim(skill, me, targets[skill.targets]) ?? []);
    decision.cast = casts[Math.floor(random() * casts.length)];
    // A swing would keep the unit too busy to cast.
    if (decision.cast) decision.press = undefined;
  }
  return decision;
}
