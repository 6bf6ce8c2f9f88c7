import {
  type Body,
  type ClipNeed,
  DEFAULT_GRAVITY,
  type Entry,
  inWindow,
  Mover,
  type Pillar,
  STICK_STEPS,
  stickSteps,
} from "../../../../shared/motion/index.ts";
import { Context } from "../context.ts";
import { poseOf } from "../poses/monitor.ts";
import { STAT } from "../stats/built-in.ts";
import { Change } from "../observer.ts";
import type { Unit } from "../units/unit.ts";
import type { Clip, GraphConfig, Interrupt } from "./config.ts";
import { Defence } from "./defence.ts";
import { type Cast, Offence } from "./offence.ts";

const BUTTON_BITS = 0xffff;

/** One unit's controls and its place in its graph. */
export class ActionState extends Mover<Clip> {
  readonly unit: Unit;
  readonly body: Body;
  override graph: GraphConfig | null = null;
  readonly offence: Offence;
  readonly defence: Defence;
  /** It has been struck since the last second check. */
  struck = false;
  /** Its offence has strikes to hand over, whatever clip it is in. */
  owes = false;
  /** What a player or the console last sent. Sticks are in `STICK_STEPS`: V8 keeps whole numbers in place, and fractions apart. */
  inputX = 0;
  inputY = 0;
  inputHeld = 0;
  /** Ticks by which its player's view trails the battle, within `settings.maxRewind`. */
  lag = 0;
  /** Counts moves: it changes when a run of clips joined by `next` ends or is broken. */
  move = 0;
  /** The last `move` that was played to its end. */
  completed = -1;
  /** One bit for each pose condition that is showing. */
  pose = 0;
  /** Its conditions' view: the unit is `owner`, and the aim of the skill being played is `target`. */
  private readonly ctx: Context;
  /** What a tree asked for. It counts in one tick only, so a halted leaf has nothing to undo. */
  private treeTick = -1;
  treeX = 0;
  treeY = 0;
  private treeHeld = 0;
  /** Or else until this tick, if the tree will not decide again before. */
  private treeUntil = 0;
  private announcedBuffer = 0;
  private appeared = false;
  private nextCast: Cast | null = null;

  constructor(unit: Unit) {
    super();
    this.unit = unit;
    this.body = unit.body;
    this.ctx = new Context(unit.battle);
    this.ctx.owner = this.ctx.source = this.ctx.actor = unit;
    this.offence = new Offence(unit, this.ctx);
    this.defence = new Defence(unit);
  }

  /** It can start no skill now. */
  get busy(): boolean {
    return this.clip !== null && this.clip.busy;
  }

  /** Its clips may do something to the battle in this tick. */
  get offends(): boolean {
    const { clip } = this;
    return this.owes || (clip !== null && (clip.hit !== null || clip.pulse !== null));
  }

  get invulnerable(): boolean {
    const window = this.clip?.invulnerable;
    return !!window && inWindow(window, this.played(this.unit.battle.tick));
  }

  get gravity(): number {
    return this.graph?.gravity ?? DEFAULT_GRAVITY;
  }

  /** Adopts the unit's template: when it appears, transforms or is revived. */
  reset(): void {
    const { template, battle } = this.unit;
    const graph = (this.graph = template.graph ?? null);
    const grew = template.radius > this.radius;
    this.radius = template.radius;
    this.unit.acts ||= graph !== null || template.poses !== undefined;
    this.buffered = this.frozenUntil = 0;
    this.setPose(0);
    this.defence.reset();
    const first = graph?.clips[this.appeared || graph.opening < 0 ? graph.start : graph.opening];
    if (first) this.enter(first, battle.tick, "forced");
    else this.leaveGraph();
    if (this.appeared && grew) battle.space.place(this.unit, this.body.x, this.body.y);
    if (this.appeared && !this.unit.alive) this.die();
    this.appeared = true;
  }

  die(): void {
    this.halt();
    this.buffered = this.treeUntil = 0;
    this.setPose(0);
    const { graph } = this;
    if (graph)
      this.enter(graph.clips[graph.death < 0 ? graph.start : graph.death]!, this.unit.battle.tick, "forced");
  }

  /** Ends any push or rise. */
  halt(): void {
    const { body } = this;
    if (body.pushTicks === 0 && body.vz <= 0) return;
    body.pushX = body.pushY = body.pushTicks = 0;
    body.vz = Math.min(0, body.vz);
    this.unit.changed(Change.body);
  }

  /** Breaks off the move being played. */
  abandon(tick: number): void {
    this.enter(this.graph!.clips[this.graph!.start]!, tick, "forced");
  }

  /** A player's input. The stick and held buttons last until the next; presses are first heard next tick. */
  input(x: number, y: number, presses: number, held: number, lag: number): void {
    const { battle, compulsion, alive } = this.unit;
    this.unit.still = false;
    this.inputX = stickSteps(x);
    this.inputY = stickSteps(y);
    this.inputHeld = held & BUTTON_BITS;
    this.setLag(lag);
    if (alive && !compulsion) this.remember(presses & BUTTON_BITS, battle.tick + 1);
  }

  setLag(ticks: number): void {
    this.lag = ticks > 0 ? Math.min(Math.round(ticks), this.unit.battle.pack.settings.maxRewind) : 0;
  }

  /** A tree's stick, for this tick. */
  steer(x: number, y: number): void {
    this.beginTreeInput();
    this.treeX = stickSteps(x);
    this.treeY = stickSteps(y);
  }

  /** Its stick is its tree's in this tick. */
  isSteered(tick: number): boolean {
    return (this.treeTick === tick || tick <= this.treeUntil) && !this.isByPlayer();
  }

  /** Keeps what its tree has asked for in this tick. */
  holdStickUntil(tick: number): void {
    this.treeUntil = tick;
  }

  /** After its part of a tick: whether the next would do nothing at all. */
  get isAtRest(): boolean {
    const { body } = this;
    const controls = this.stickX !== 0 || this.stickY !== 0 || this.held !== 0 || this.buffered !== 0;
    return !controls && body.vx === 0 && body.vy === 0 && body.pushTicks === 0 && this.grounded;
  }

  /** A tree's held buttons, for this tick. */
  hold(buttons: number): void {
    this.beginTreeInput();
    this.treeHeld |= buttons & BUTTON_BITS;
  }

  /** A tree's presses, first heard in this tick. */
  press(buttons: number): void {
    this.unit.still = false;
    this.remember(buttons & BUTTON_BITS, this.unit.battle.tick);
  }

  /** Enters a clip from outside the graph. Its steps, and those of the clips that follow, see `cast`. */
  play(clip: Clip, cast: Cast): void {
    this.nextCast = cast;
    this.enter(clip, this.unit.battle.tick, "forced");
  }

  /** The graph's part of a tick. */
  act(tick: number): void {
    const steered = this.treeTick === tick || tick <= this.treeUntil;
    const free = this.unit.compulsion === null;
    const byPlayer = this.isByPlayer();
    this.stickX = (byPlayer ? this.inputX : steered ? this.treeX : 0) / STICK_STEPS;
    this.stickY = (byPlayer ? this.inputY : steered ? this.treeY : 0) / STICK_STEPS;
    this.held = (free ? this.inputHeld : 0) | (steered ? this.treeHeld : 0);
    this.stepClip(tick);
    if (this.clip?.face === "target") this.offence.turnToAim();
    if (this.buffered === this.announcedBuffer) return;
    this.announcedBuffer = this.buffered;
    this.unit.changed(Change.clip);
  }

  /** The second check, for a unit that was struck. `stun` is in ticks after this one. */
  react(tick: number, stun: number | null): void {
    if (this.clip === null || !this.interrupt(this.clip.reactions, tick)) return;
    if (stun !== null && this.clip.stun) this.stunLength = stun + 1;
  }

  /** Hitstop: the clip and the body stand still for the next `ticks`. */
  freeze(ticks: number): void {
    const { tick } = this.unit.battle;
    const added = tick + ticks - Math.max(tick, this.frozenUntil);
    if (added <= 0) return;
    this.clipStart += added;
    this.frozenUntil = tick + ticks;
    this.unit.changed(Change.clip);
  }

  connect(): void {
    if (this.connected) return;
    this.connected = true;
    this.unit.changed(Change.clip);
  }

  /** Units take turns by id, so that no one tick pays for every pose. */
  watchPose(tick: number): void {
    const { template, id, alive } = this.unit;
    const { poses } = template;
    if (!poses || !alive || (tick + id) % poses.every !== 0) return;
    const { budget } = this.unit.battle;
    budget.place = poses.place;
    this.setPose(poseOf(poses, this.ctx));
    budget.place = null;
  }

  protected can(need: ClipNeed | null): boolean {
    return this.unit.can(need ?? "none");
  }

  protected holds(interrupt: Interrupt): boolean {
    if (interrupt.dormant && this.buffered === 0 && !this.struck) return false;
    return interrupt.holds(this.ctx);
  }

  protected speed(): number {
    return this.unit.stat(STAT.speed);
  }

  protected override finished(clip: Clip, length: number): boolean {
    return this.offence.finish(clip, length);
  }

  protected override entered(clip: Clip, entry: Entry): void {
    const { offence } = this;
    if (this.beginsMove(clip, entry)) {
      if (entry === "next") this.completed = this.move;
      this.move++;
      offence.aim(this.nextCast);
      this.nextCast = null;
    }
    if (clip.lengthOf !== null) this.stunLength = Math.max(1, clip.lengthOf(this.ctx) || 0);
    offence.begin(clip);
    this.defence.adopt(clip);
    this.unit.changed(clip.face === null && clip.jump === null ? Change.clip : Change.clip | Change.body);
  }

  protected bodies(reach: number): readonly Pillar[] {
    return this.unit.battle.space.crowd.inTheWayOf(this.unit, reach);
  }

  private isByPlayer(): boolean {
    return (this.inputX !== 0 || this.inputY !== 0) && this.unit.compulsion === null;
  }

  private leaveGraph(): void {
    this.clip = null;
    this.move++;
    this.offence.aim(null);
    this.defence.adopt(null);
    this.unit.changed(Change.clip);
  }

  private beginTreeInput(): void {
    const { tick } = this.unit.battle;
    if (this.treeTick !== tick) this.treeX = this.treeY = this.treeHeld = 0;
    this.treeTick = tick;
    this.unit.still = false;
  }

  private setPose(pose: number): void {
    if (pose === this.pose) return;
    this.pose = pose;
    this.unit.changed(Change.pose);
  }
}
