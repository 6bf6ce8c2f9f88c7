import { headingOf, headingX, headingY, lengthOf } from "./angles.ts";
import type { ArenaData, Pillar } from "./arena.ts";
import { intrudes, skirt } from "./bodies.ts";
import { type Body, MOTION_LIMIT, snap, stride } from "./body.ts";
import { Leeway, slide, sweep } from "./collision.ts";
import { type ClipData, type ClipNeed, type GraphData, type InterruptData, inWindow } from "./graph.ts";

export const DEFAULT_GRAVITY = 24;
export const DEFAULT_BUFFER = 4;

/** Why a clip was entered: the last one ran out, an interrupt was taken, or something outside chose it. */
export type Entry = "next" | "interrupt" | "forced";

/**
 * One unit's walk through its graph and the arena. The server and the client's predictor both
 * extend it, and differ only in how they answer its questions.
 */
export abstract class Mover<Clip extends ClipData = ClipData> {
  abstract readonly body: Body;
  graph: (GraphData & { clips: readonly Clip[] }) | null = null;
  clip: Clip | null = null;
  /** The clip's first tick, moved on by any hitstop since. */
  clipStart = 0;
  /** Ticks that the clip lasts this time, if a hit's stun or a formula says so; 0 for its usual length. */
  stunLength = 0;
  /** The last tick of a hitstop. */
  frozenUntil = 0;
  /** The move being played has struck something. */
  connected = false;
  /** Buttons whose press is remembered and unspent. */
  buffered = 0;
  held = 0;
  stickX = 0;
  stickY = 0;
  /** Metres a second last given to `stride`, with which a client can continue a straight walk unaided. */
  paceX = 0;
  paceY = 0;
  radius = 0;
  /** By button: the last tick in which its press holds. */
  protected readonly pressedUntil: number[] = [];
  /** The presses that the condition being tried has seen. */
  private seen = 0;
  private readonly leeway = new Leeway();

  /** The gate. `null` asks only whether the unit can enter a clip at all. */
  protected abstract can(need: ClipNeed | null): boolean;
  protected abstract holds(interrupt: Clip["interrupts"][number]): boolean;
  /** Metres a second at full stick. */
  protected abstract speed(): number;
  /** At least the solid units that a step of `reach` metres may meet, if this is one too. */
  protected abstract bodies(reach: number): readonly Pillar[];
  /** The clip has been played to its end, and is about to be left. False breaks off its move. */
  protected finished?(clip: Clip, length: number): boolean;
  protected entered?(clip: Clip, entry: Entry): void;

  get grounded(): boolean {
    return this.body.z === 0 && this.body.vz <= 0;
  }

  get falling(): boolean {
    return this.body.z > 0 && this.body.vz <= 0;
  }

  /** How far the stick is pushed, from 0 to 1. */
  get stick(): number {
    return Math.min(1, lengthOf(this.stickX, this.stickY));
  }

  /** Ticks of the clip played before this one. */
  played(tick: number): number {
    return Math.max(tick, this.frozenUntil) - this.clipStart;
  }

  pressed(button: number): boolean {
    const bit = this.buffered & (1 << button);
    this.seen |= bit;
    return bit !== 0;
  }

  /** Remembers presses, of which `tick` is the first to hear. */
  protected remember(presses: number, tick: number): void {
    const until = tick + Math.max(1, this.graph?.buffer ?? DEFAULT_BUFFER) - 1;
    for (let button = 0; presses >>> button !== 0 && button < 32; button++) {
      if (presses & (1 << button)) this.pressedUntil[button] = until;
    }
    this.buffered |= presses;
  }

  /** Lost needs, then `next`, then at most one interrupt. */
  stepClip(tick: number): void {
    if (this.buffered !== 0) this.agePresses(tick);
    const { graph, clip } = this;
    if (graph === null || clip === null) return;
    const start: Clip = graph.clips[graph.start]!;
    if (clip.needs !== null && clip !== start && !this.can(clip.needs)) this.enter(start, tick, "forced");
    if (tick <= this.frozenUntil) return;
    const { length, next } = this.clip!;
    if (length > 0 && tick - this.clipStart >= (this.stunLength || length)) {
      const following: Clip = graph.clips[next]!;
      if (this.finished?.(this.clip!, this.stunLength || length) === false) this.enter(start, tick, "forced");
      else this.enter(this.can(following.needs) ? following : start, tick, "next");
    }
    this.interrupt(this.clip!.interrupts, tick);
  }

  /** Takes the first of these interrupts that holds and whose clip the gate allows. */
  protected interrupt(
    interrupts: readonly (Clip["interrupts"][number] & InterruptData)[],
    tick: number,
  ): boolean {
    const played = this.played(tick);
    for (const interrupt of interrupts) {
      this.seen = 0;
      if (!inWindow(interrupt, played) || !this.holds(interrupt)) continue;
      const to: Clip = this.graph!.clips[interrupt.to]!;
      if (!this.can(to.needs)) continue;
      this.buffered &= ~this.seen;
      this.enter(to, tick, "interrupt");
      return true;
    }
    return false;
  }

  protected enter(clip: Clip, tick: number, entry: Entry): void {
    this.clip = clip;
    this.clipStart = Math.max(tick, this.frozenUntil);
    this.stunLength = 0;
    if (this.beginsMove(clip, entry)) this.connected = false;
    if (clip.face !== null && (this.stickX !== 0 || this.stickY !== 0)) {
      this.body.facing = headingOf(this.stickX, this.stickY);
    }
    if (clip.jump !== null) this.body.vz = snap(clip.jump);
    this.entered?.(clip, entry);
  }

  /** A move is a run of clips joined by `next`, up to a loop or the graph's start. */
  protected beginsMove(clip: Clip, entry: Entry): boolean {
    return entry !== "next" || clip.length === 0 || clip.index === this.graph!.start;
  }

  /** Moves the body through one tick; false if nothing about it changed. */
  stepBody(tick: number, tickRate: number, arena: ArenaData | null): boolean {
    const { body, clip } = this;
    const { x, y, facing } = body;
    body.vx = body.vy = 0;
    if (tick <= this.frozenUntil) return false;
    const airborne = body.z > 0 || body.vz > 0;
    const pushed = body.pushTicks > 0;
    if (airborne) this.fall(tickRate);
    if (pushed) this.yieldToPush(arena);
    else if (this.stickX !== 0 || this.stickY !== 0 || (clip !== null && clip.dash !== 0)) {
      this.walk(tick, tickRate, arena);
    } else return airborne;
    body.vx = (body.x - x) * tickRate;
    body.vy = (body.y - y) * tickRate;
    return airborne || pushed || body.x !== x || body.y !== y || body.facing !== facing;
  }

  private walk(tick: number, tickRate: number, arena: ArenaData | null): void {
    if (!this.can("move")) return;
    const { body, clip, stickX, stickY } = this;
    const tilt = lengthOf(stickX, stickY);
    if (tilt > 0 && (clip === null || clip.turn)) body.facing = headingOf(stickX, stickY);
    const pace =
      (snap(Math.min(MOTION_LIMIT, this.speed())) * (clip === null ? 1 : clip.move)) / Math.max(1, tilt);
    const dash = clip === null ? 0 : clip.dash;
    this.paceX = stickX * pace + headingX(body.facing) * dash;
    this.paceY = stickY * pace + headingY(body.facing) * dash;
    const dx = stride(this.paceX, tick, tickRate);
    const dy = stride(this.paceY, tick, tickRate);
    if (dx === 0 && dy === 0) return;
    const reach = Math.abs(dx) + Math.abs(dy);
    const bodies = this.bodies(reach);
    const walls = arena === null || this.leeway.allows(arena, body, reach + this.radius) ? null : arena;
    if (bodies.length === 0) return slide(walls, this.snapped(), dx, dy, this.radius);
    const from = { x: this.snapped().x, y: body.y };
    const step = skirt(bodies, from, { x: dx, y: dy }, this.radius);
    slide(walls, body, step.x, step.y, this.radius);
    if (intrudes(bodies, from, body, this.radius)) Object.assign(body, from);
  }

  private yieldToPush(arena: ArenaData | null): void {
    const body = this.snapped();
    const dx = snap(body.pushX / body.pushTicks);
    const dy = snap(body.pushY / body.pushTicks);
    const free = sweep(arena, body.x, body.y, dx, dy, this.radius);
    slide(arena, body, dx * free, dy * free, this.radius);
    body.pushTicks = free < 1 ? 0 : body.pushTicks - 1;
    body.pushX = free < 1 ? 0 : snap(body.pushX - dx);
    body.pushY = free < 1 ? 0 : snap(body.pushY - dy);
  }

  private fall(tickRate: number): void {
    const { body } = this;
    const gravity = (this.graph?.gravity ?? DEFAULT_GRAVITY) * (this.clip?.gravity ?? 1);
    const before = body.vz;
    body.vz = Math.max(-MOTION_LIMIT, snap(before - gravity / tickRate));
    body.z = Math.max(0, Math.min(MOTION_LIMIT, snap(body.z + (before + body.vz) / 2 / tickRate)));
    if (body.z === 0) body.vz = 0;
  }

  /** A unit may be placed anywhere, but it moves on from the centimetre that a client was told. */
  private snapped(): Body {
    this.body.x = snap(this.body.x);
    this.body.y = snap(this.body.y);
    return this.body;
  }

  private agePresses(tick: number): void {
    // Hitstop must not eat the press that continues a combo.
    if (tick <= this.frozenUntil) this.remember(this.buffered, this.frozenUntil + 1);
    for (let button = 0; this.buffered >>> button !== 0 && button < 32; button++) {
      if ((this.pressedUntil[button] ?? 0) < tick) this.buffered &= ~(1 << button);
    }
  }
}
