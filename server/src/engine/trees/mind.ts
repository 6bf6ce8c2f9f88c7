import type { Battle } from "../battle.ts";
import { COST } from "../budget.ts";
import { Context, type Point } from "../context.ts";
import type { LiveEffect } from "../effects/live-effect.ts";

import { renew, shedFight } from "../units/reset.ts";
import type { Unit } from "../units/unit.ts";
import type { MindSpawn } from "./fields.ts";

import { hasOutlivedFight, Homeward, isInsideLeash, leashOf } from "./leash.ts";
import { Memory } from "./memory.ts";
import { gapAfterDecision } from "./pacing.ts";
import type { Sighting } from "./sighting.ts";
import type { TreeConfig } from "./tree.ts";
import { VERDICT_BITS } from "./tree-node.ts";
import { Walker } from "./walker.ts";

/** A number, a unit's id, a skill's id or a place. */
export type Note = number | string | Point | readonly (number | string)[];

const NO_MEMORY = new Memory(null);
/** A tick that no battle reaches, and that is still a small integer to V8. */
const NEVER = 1_000_000_000;

/** Everything about a behavior tree that differs from one unit to the next. */
export class Mind {
  readonly unit: Unit;
  /** What formulas and steps in its tree see. */
  readonly context: Context;
  readonly walker: Walker;
  /** What steps write and formulas read, by name. */
  readonly blackboard = new Map<string, Note>();
  /** The tree that played it in the last tick. */
  tree: TreeConfig | null = null;
  /** Its target, as the `target` node that chose it knows it. */
  sighting: Sighting | null = null;
  /** Where it spawned. */
  home: Point = { x: 0, y: 0 };
  path: readonly Point[] | undefined = undefined;
  /** The index of the place on its path that it is walking to. */
  leg = 0;
  /** The units that it has lately found no way to, and the tick until which it passes over each. */
  readonly unreachable = new Map<Unit, number>();
  /** The tick being decided. */
  now = 0;
  /** The ticks that its last decision was to hold for. */
  gap = 1;
  /** It will not fall asleep before this tick. */
  awakeUntil = 0;
  /** `now`, shifted to go into a node's mark. */
  stamp = 0;
  /** It was reset from inside its own tree, which must unwind before it can be halted. */
  unsettled = false;
  marks = NO_MEMORY.marks;
  slots = NO_MEMORY.slots;
  objects = NO_MEMORY.objects;
  reasons = NO_MEMORY.reasons;
  /** Kept through deaths, transformations and compulsions, so that `once` means once. */
  private readonly memories = new Map<TreeConfig, Memory>();
  private memory: Memory | null = null;
  private compulsion: LiveEffect | null = null;
  private deciding = false;
  private spawned = false;
  private homeFacing = 0;
  private homeward: Homeward | null = null;

  constructor(unit: Unit) {
    this.unit = unit;
    this.walker = new Walker(unit);
    this.context = new Context(unit.battle);
    this.context.owner = this.context.actor = unit;
  }

  get target(): Unit | null {
    return this.sighting?.unit ?? null;
  }

  /** It was pulled past its leash or has outlived its fight, and is on its way home to reset. */
  get returning(): boolean {
    return this.homeward !== null;
  }

  /** Whether a node with this name is running. */
  doing(name: string): boolean {
    return this.tree?.named.get(name)?.some((node) => node.isRunning(this)) ?? false;
  }

  aim(sighting: Sighting | null): void {
    this.sighting = sighting;
    this.context.target = sighting === null ? null : sighting.unit;
  }

  /** Where it believes a unit to be: for its target, the place where it last saw it. */
  placeOf(other: Unit): Point {
    return this.believed(other.body);
  }

  /** The same for what a place's formula gave, which may be a unit's body. */
  believed(place: Point): Point {
    return this.sighting?.unit?.body === place ? this.sighting : place;
  }

  isInsideLeash(place: Point): boolean {
    return isInsideLeash(this.unit, place);
  }

  /** Halts its tree, and any walk home. The first call, at spawn, fixes its home. */
  reset(): void {
    const { body } = this.unit;
    if (!this.spawned) {
      this.home = { x: body.x, y: body.y };
      this.homeFacing = body.facing;
    }
    this.spawned = true;
    this.homeward = null;
    this.restart();
  }

  /** Has it decide in the next tick that it can, whenever it was due to. */
  rouse(): void {
    this.unit.thinkAt = 0;
  }

  /** Halts its tree and drops its target. */
  restart(): void {
    this.rouse();
    this.context.origin = { kind: "unit", id: this.unit.template.id, skill: null };
    if (this.deciding) this.unsettled = true;
    else this.adopt(null, null);
  }

  /** Gives it a path, by name or as places; or else another's, from as far as that has come. */
  takePath(path: MindSpawn["path"], from?: Mind): void {
    const named = typeof path === "string" ? this.unit.battle.space.terrain.ground?.paths[path] : path;
    this.path = named ?? from?.path;
    this.leg = named ? 0 : (from?.leg ?? 0);
  }

  /** The tree that plays it when nothing compels it; null while a player does. */
  get ownTree(): TreeConfig | null {
    const { seat, template, battle } = this.unit;
    if (seat === null) return template.tree ?? null;
    return seat.present ? null : (battle.encounter!.everySeat.tree ?? template.tree ?? null);
  }

  /** Makes one decision, from the root of whichever tree plays the unit now. */
  think(): void {
    const { unit } = this;
    const { compulsion } = unit;
    const tree = compulsion?.hooks.compels!.tree ?? this.ownTree;
    const leashed = compulsion === null && leashOf(unit) !== null && !unit.seat?.present;
    if (this.gap > 1) unit.action.holdStickUntil(0);
    // Whatever could give it a tree rouses it.
    unit.thinkAt = tree === null && this.tree === null && !leashed && !this.returning ? NEVER : 0;
    if (unit.thinkAt === NEVER) return;
    this.now = unit.battle.tick;
    this.stamp = this.now << VERDICT_BITS;
    if (tree !== this.tree || compulsion !== this.compulsion) this.adopt(tree, compulsion);
    this.context.source = compulsion ? compulsion.buff.source : unit;
    if (!compulsion && this.homeward) return this.goHome(this.homeward);
    if (leashed && !this.isInsideLeash(unit.body)) return this.turnForHome();
    if (tree !== null) this.decide(tree);
    if (leashed && unit.alive && hasOutlivedFight(unit)) this.turnForHome();
    this.gap = this.tree === null || this.returning ? 1 : gapAfterDecision(unit);
    if (this.gap === 1) return;
    unit.thinkAt = this.now + this.gap;
    if (unit.action.isSteered(this.now)) unit.action.holdStickUntil(unit.thinkAt - 1);
  }

  private decide(tree: TreeConfig): void {
    const { unit } = this;
    unit.battle.budget.place = tree.place;
    unit.battle.budget.charge(tree.nodes.length * COST.look);
    if (this.sighting !== null) {
      this.sighting.look(unit, this.now);
      this.context.target = this.sighting.unit;
    }
    this.deciding = true;
    tree.nodes[0]!.tick(this);
    this.deciding = false;
    if (!this.unsettled) return;
    this.unsettled = false;
    this.adopt(null, null);
  }

  /** Keeps the arrays of its memory at hand, since every node reads them. */
  reindex(): void {
    const { marks, slots, objects, reasons } = this.memory ?? NO_MEMORY;
    this.marks = marks;
    this.slots = slots;
    this.objects = objects;
    this.reasons = reasons;
  }

  private halt(): void {
    this.tree?.nodes[0]!.halt(this);
    this.objects.fill(undefined);
    this.aim(null);
  }

  private adopt(tree: TreeConfig | null, compulsion: LiveEffect | null): void {
    this.halt();
    this.tree = tree;
    this.compulsion = compulsion;
    if (tree === null) return;
    // Each compulsion starts its tree afresh.
    this.memory = (!compulsion && this.memories.get(tree)) || new Memory(tree);
    if (!compulsion) this.memories.set(tree, this.memory);
    this.reindex();
  }

  private turnForHome(): void {
    const { unit } = this;
    this.homeward = new Homeward(unit);
    this.halt();
    leashOf(unit)?.onLeash?.(this.context);
    unit.battle.settle();
  }

  private goHome(homeward: Homeward): void {
    const { unit, context, home } = this;
    if (!homeward.isOver(unit, home)) return;
    shedFight(unit);
    if (!unit.alive) return unit.battle.settle();
    const { body, battle } = unit;
    body.z = body.vz = 0;
    body.facing = this.homeFacing;
    battle.space.place(unit, home.x, home.y);
    // The ground may have changed under its home.
    this.home = { x: body.x, y: body.y };
    this.reset();
    this.memories.clear();
    this.blackboard.clear();
    this.unreachable.clear();
    this.leg = 0;
    renew(unit);
    context.source = unit;
    unit.template.onReset?.(context);
    unit.battle.settle();
  }
}

/** Phase 2 of a tick. A unit that is summoned during it first thinks in the next. */
export function think(battle: Battle): void {
  const { budget, script, tick } = battle;
  script?.mind.think();
  for (const unit of battle.units) if (unit.thinkAt <= tick && unit.alive && !budget.spent) unit.mind.think();
  budget.place = null;
}
