import {
  type ArenaData,
  headingTo,
  isFree,
  moveToFreeGround,
  sweep,
} from "../../../../shared/motion/index.ts";
import type { Battle } from "../battle.ts";
import { COST } from "../budget.ts";
import type { Point } from "../context.ts";
import { Crowd } from "../crowd/crowd.ts";
import { Change } from "../observer.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import type { Layout } from "../ways/mesh.ts";
import { Ways } from "../ways/ways.ts";
import type { ArenaConfig } from "./arena.ts";
import { Grid, oldestFirst } from "./grid.ts";
import { Sides } from "./sides.ts";
import { Terrain } from "./terrain.ts";
import { Trail } from "./trail.ts";

/** Metres. The nearest few are usually close, so a battle is searched outwards. */
const RINGS = [6, 14, 30];

/** Up to this many units, a search that finds nobody near just looks at them all. */
const MANY = 150;

/** The share of a line that counts as all of it. */
const WHOLE = 1 - 1e-9;

/** Where a battle's units are, and where they lately were. */
export class Space {
  readonly terrain = new Terrain();
  readonly crowd = new Crowd();
  readonly ways: Ways;
  readonly sides: Sides;
  private readonly battle: Battle;
  private readonly grid = new Grid();
  private readonly widestBody: number;
  /** The ticks remembered: the rewind allowed, and the current one for projectiles. */
  private readonly memory: number;
  /** By tick, in a ring: no unit went further than this in it. */
  private readonly strides: number[];
  private strideTick = 0;

  constructor(battle: Battle, arena: ArenaConfig | null) {
    this.battle = battle;
    this.terrain.lay(arena);
    this.ways = new Ways(battle);
    this.sides = new Sides(battle);
    this.memory = battle.pack.settings.maxRewind + 1;
    this.strides = Array.from({ length: this.memory }, () => 0);
    this.widestBody = battle.pack.units.list.reduce((widest, { radius }) => Math.max(widest, radius), 0);
  }

  /** The walls and pillars as they stand. Null for open ground without end. */
  get arena(): ArenaData | null {
    return this.terrain.walls;
  }

  /** What a unit's body meets: the arena, and the units that block feet unless it is one of them. */
  floorFor({ template }: Unit): ArenaData | null {
    const { floor, walls } = this.terrain;
    return floor === walls || template.blocks.includes("feet") ? walls : floor;
  }

  /** The same, for its own steps in this tick. */
  footingOf(unit: Unit): ArenaData | null {
    if (this.terrain.swinging.length === 0 || !unit.seat?.present) return this.floorFor(unit);
    return this.terrain.playersFloor(!unit.template.blocks.includes("feet"));
  }

  /** The same, for finding ways. */
  layoutFor({ template }: Unit): Layout {
    return this.terrain.layout(!template.blocks.includes("feet"));
  }

  /** Follows a unit's death, revival or change of form, any of which may change what it blocks. */
  reshape(unit: Unit): void {
    this.terrain.follow(unit);
    this.crowd.follow(unit);
    this.sides.forget();
  }

  /** Opens or shuts the walls with a name. A unit that one shuts on is put on the nearest free ground. */
  setWall(name: string, open: boolean): void {
    const { terrain, battle } = this;
    if (terrain.open.includes(name) === open || !terrain.ground?.doors.has(name)) return;
    terrain.setWall(name, open);
    battle.budget.chargeEvent();
    for (const observer of battle.observers) observer.wallsChanged?.();
    for (const unit of battle.units) {
      const { body, template, mind } = unit;
      mind.walker.forget();
      mind.unreachable.clear();
      mind.rouse();
      if (!open && !isFree(this.arena, body.x, body.y, template.radius)) this.place(unit, body.x, body.y);
    }
  }

  add(unit: Unit): void {
    const { body } = unit;
    moveToFreeGround(this.floorFor(unit), body, unit.template.radius);
    if (this.arena) body.facing = headingTo(body.x, body.y, 0, 0);
    unit.trail = new Trail(this.memory);
    this.grid.add(unit, this.battle.units);
    this.reshape(unit);
  }

  /** Puts a restored unit back on the grid. */
  reindex(unit: Unit): void {
    if (unit.trail) this.grid.add(unit, this.battle.units);
    this.crowd.follow(unit);
  }

  remove(unit: Unit): void {
    if (unit.trail === null) return;
    this.grid.remove(unit);
    unit.trail = null;
    this.reshape(unit);
  }

  /** Changes the ground under a running battle, as a scenario or a training room does. */
  setArena(arena: ArenaConfig | null): void {
    this.terrain.lay(arena);
    for (const observer of this.battle.observers) observer.wallsChanged?.();
    for (const unit of this.battle.units) this.place(unit, unit.body.x, unit.body.y);
  }

  /** Puts a unit at a point, or on the nearest free ground, and ends any push on it. */
  place(unit: Unit, x: number, y: number): void {
    const { body } = unit;
    const { x: fromX, y: fromY } = body;
    body.x = x;
    body.y = y;
    body.pushX = body.pushY = body.pushTicks = 0;
    this.noteDisplaced(unit);
    unit.mind.rouse();
    moveToFreeGround(this.floorFor(unit), body, unit.template.radius);
    this.moved(unit, fromX, fromY);
  }

  /** Whatever throw it was in is over. */
  noteDisplaced(unit: Unit): void {
    for (const system of this.battle.systems) system.displaced?.(unit);
  }

  /** Announces that a unit's body has changed, and where it stood before. */
  moved(unit: Unit, fromX: number, fromY: number): void {
    const { trail } = unit;
    if (trail === null) return;
    unit.changed(Change.body);
    const { x, y } = unit.body;
    if (x === fromX && y === fromY) return;
    if (unit.template.blocks.includes("feet")) this.reshape(unit);
    this.sides.forget();
    this.crowd.noteMove(unit);
    trail.leave(this.battle.tick, fromX, fromY);
    this.noteStride(trail.covered(x, y));
    this.grid.follow(unit);
  }

  /** The units whose centres are within `radius`, inclusive, oldest first, corpses included. `keeps` thins them first, in no set order. */
  near(x: number, y: number, radius: number, keeps?: (unit: Unit) => boolean): Unit[] {
    const found = this.within(x, y, radius);
    return oldestFirst(keeps ? found.filter(keeps) : found);
  }

  /** How many of those fit. They are asked in no set order. */
  count(x: number, y: number, radius: number, fits: (unit: Unit) => boolean): number {
    let count = 0;
    if (this.battle.budget.spent) return count;
    for (const unit of this.within(x, y, radius)) if (fits(unit)) count++;
    return count;
  }

  /**
   * Those within `radius` that fit, oldest first, or as few of them as still include the nearest `most`.
   * Only those on a team that `onTeam` allows are asked.
   */
  nearest(
    x: number,
    y: number,
    radius: number,
    most: number,
    fits: (unit: Unit) => boolean,
    onTeam: (team: number) => boolean = () => true,
  ): Unit[] {
    const keeps = ({ team }: Unit): boolean => onTeam(team);
    const far = radius > RINGS.at(-1)! && this.battle.units.length > MANY;
    for (const ring of RINGS) {
      if (ring >= radius) break;
      if (ring > RINGS[0]! && far && this.sides.isWorthIt())
        return oldestFirst(this.sides.nearest({ x, y }, radius, most, onTeam, fits));
      const found = this.near(x, y, ring, keeps).filter(fits);
      if (found.length >= most) return found;
    }
    return this.near(x, y, radius, keeps).filter(fits);
  }

  /** At least every unit whose body is within `radius`, or was `ticksAgo`. The caller measures each. */
  candidates(x: number, y: number, radius: number, ticksAgo = 0, keeps?: (unit: Unit) => boolean): Unit[] {
    let drift = 0;
    for (let tick = this.strideTick; tick > this.battle.tick - ticksAgo && tick >= 0; tick--) {
      drift += this.strides[tick % this.memory]!;
    }
    return this.near(x, y, radius + this.widestBody + drift, keeps);
  }

  /** No wall or pillar is between two points. */
  openLine(x1: number, y1: number, x2: number, y2: number): boolean {
    return sweep(this.arena, x1, y1, x2 - x1, y2 - y1, 0) >= WHOLE;
  }

  /** One point can be seen from another: no wall, pillar or unit that blocks sight is between them. */
  clearLine(x1: number, y1: number, x2: number, y2: number): boolean {
    const { terrain } = this;
    if (terrain.blockers.length > 0 && terrain.isBlocked("sight", { x: x1, y: y1 }, { x: x2, y: y2 }))
      return false;
    return this.openLine(x1, y1, x2, y2);
  }

  /** A unit's body fits along the straight line between two points. */
  canWalk(unit: Unit, from: Point, to: Point): boolean {
    return (
      sweep(this.floorFor(unit), from.x, from.y, to.x - from.x, to.y - from.y, unit.template.radius) >= WHOLE
    );
  }

  /** A unit that blocks shots, and is no friend of `team`, stands between a point and `unit`. */
  shelters(unit: Unit, team: number, from: Point): boolean {
    const { terrain } = this;
    if (terrain.blockers.length === 0) return false;
    return terrain.isBlocked("shots", from, unit.body, (blocker) => blocker.team !== team);
  }

  /** Where `target` was on the screen of whoever plays `viewer`. */
  seenBy(viewer: Unit, target: Unit): Point {
    const { lag } = viewer.action;
    if (lag === 0 || viewer === target) return target.body;
    return target.trail?.at(this.battle.tick - lag) ?? target.body;
  }

  distanceSeen(viewer: Unit, target: Unit): number {
    return distanceBetween(viewer.body, this.seenBy(viewer, target));
  }

  private within(x: number, y: number, radius: number): Unit[] {
    const found = this.grid.within(this.battle.units, x, y, radius);
    this.battle.budget.charge(COST.step + found.length * COST.reach);
    return found;
  }

  private noteStride(metres: number): void {
    const { tick } = this.battle;
    this.strideTick = Math.max(this.strideTick, tick - this.memory);
    while (this.strideTick < tick) this.strides[++this.strideTick % this.memory] = 0;
    const at = tick % this.memory;
    this.strides[at] = Math.max(this.strides[at]!, metres);
  }
}
