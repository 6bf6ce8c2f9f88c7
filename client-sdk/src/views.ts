// The objects that a game draws from. Each copies its schema object, which the server may reuse for another.
import type { Act } from "../../shared/codes.ts";
import {
  fromWire,
  headingToRadians,
  poseParts,
  type ClipData,
  type MotionCatalog,
} from "../../shared/motion/index.ts";
import {
  courseOf,
  extraOf,
  positionOf,
  UNIT_FLAGS,
  type AreaState,
  type BuffState,
  type Catalog,
  type Course,
  type Extra,
  type Moment,
  type UnitState,
} from "../../shared/wire/index.ts";
import { stanceAt, type Stance } from "./stance.ts";
import type { Area, Buff, BuffInfo, Resource, Seat, SkillInfo, Unit, UnitInfo } from "./types.ts";

/** What a view needs from the battle around it. */
export interface Surroundings {
  readonly catalog: Catalog;
  seatOf(unit: Unit): Seat | null;
  unit(id: number): Unit | null;
  /** The server's tick now, with a fraction. */
  tickNow(): number;
}

export function secondsUntil(tick: number, world: Surroundings): number {
  return Math.max(0, tick - world.tickNow()) / world.catalog.tickRate;
}

/** Enough for the longest interpolation delay at any usual tick rate. */
const PATH_LENGTH = 32;
/** When this many patches pass without a frame, nobody is drawing, and a unit simply follows them. */
const UNDRAWN_PATCHES = 15;

/** For a unit whose template is not among the pack's, such as one that a plug-in made. */
export const NO_TEMPLATE: UnitInfo = {
  id: "",
  name: "",
  icon: "",
  description: "",
  color: "",
  tags: [],
  skills: [],
  prop: false,
  blocks: [],
  solid: false,
  interact: null,
};
const NO_MOTION = { radius: 0.5, graph: -1, poses: -1 };

export class UnitView implements Unit {
  readonly id: number;
  name = "";
  team = 0;
  hp = 0;
  maxHp = 0;
  mana = 0;
  maxMana = 0;
  shield = 0;
  buffs: Buff[] = [];
  resources: Resource[] = [];
  values: Unit["values"] = {};
  readonly #world: Surroundings;
  #state: UnitState;
  /** A plain copy of what each patch needs, which is much quicker to read than the state. */
  #last!: Course & Pick<UnitState, "z" | "facing" | "clip" | "clipStart" | "frozenUntil" | "extra">;
  #template = 0;
  #flags = 0;
  #pose = 0;
  #extra: { open?: string; own?: Extra } = {};
  #path: Stance[] = [];
  #now!: Moment;
  /** Null while it just follows the patches, most of which pass with nobody asking where it is. */
  #shown: Stance | null = null;
  #undrawn = Infinity;

  constructor(state: UnitState, world: Surroundings) {
    this.id = state.id;
    this.#state = state;
    this.#world = world;
  }

  /** The server's word on it, as of the last patch. */
  get state(): UnitState {
    return this.#state;
  }

  read(state: UnitState): void {
    // Another template has other clips, so the old stances no longer mean anything.
    if (state.template !== this.#template) this.#path = [];
    this.#state = state;
    this.#template = state.template;
    this.#flags = state.flags;
    this.#pose = state.pose;
    this.name = state.name;
    this.team = state.team;
    this.hp = state.hp;
    this.maxHp = state.maxHp;
    this.mana = state.mana;
    this.maxMana = state.maxMana;
    this.shield = state.shield;
    const { x, y, vx, vy, movedAt } = courseOf(state);
    const { z, facing, clip, clipStart, frozenUntil, extra } = state;
    this.#last = { x, y, vx, vy, movedAt, z, facing, clip, clipStart, frozenUntil, extra };
  }

  /** Call it after each patch, whether or not that had anything for `read`. */
  advance(now: Moment, keepPath: boolean): void {
    const { tick } = now;
    this.#now = now;
    // After a crash the battle goes on from a little earlier.
    if (keepPath && (this.#path.at(-1)?.tick ?? 0) > tick) this.#path = [];
    if (!keepPath || ++this.#undrawn > UNDRAWN_PATCHES || this.#path.length === 0) this.#shown = null;
    if (!keepPath) return;
    if (this.#path.at(-1)?.tick === tick) this.#path.pop();
    if (this.#path.push(this.#latest()) > PATH_LENGTH) this.#path.shift();
  }

  /** How it stands as of the last patch. */
  #latest(): Stance {
    const { tick } = this.#now;
    const last = this.#last;
    const { x, y } = positionOf(last, this.#now);
    const played = Math.max(0, Math.max(tick, last.frozenUntil) - last.clipStart);
    return { tick, x, y, z: fromWire(last.z), facing: last.facing, clip: last.clip, played };
  }

  get #stance(): Stance {
    return (this.#shown ??= this.#latest());
  }

  /** `own` is what this client alone is sent, by unit id. */
  readExtra(own: Record<number, Extra>): void {
    if (this.#extra.open === this.#last.extra && this.#extra.own === own[this.id]) return;
    this.#extra = { open: this.#state.extra, own: own[this.id] };
    const { resources, values } = extraOf(this.#state, own);
    this.resources = resources.map(([index, value, max]) => ({
      info: this.#world.catalog.resources[index]!,
      value,
      max,
    }));
    this.values = values;
  }

  interpolate(tick: number): void {
    this.#undrawn = 0;
    this.#shown = stanceAt(this.#path, tick);
  }

  show(stance: Stance): void {
    this.#shown = stance;
  }

  can(act: Act): boolean {
    return (this.#flags & UNIT_FLAGS[act]) !== 0;
  }

  get alive(): boolean {
    return (this.#flags & UNIT_FLAGS.alive) !== 0;
  }

  get hidden(): boolean {
    return (this.#flags & UNIT_FLAGS.hidden) !== 0;
  }

  get info(): UnitInfo {
    return this.#world.catalog.units[this.#template] ?? NO_TEMPLATE;
  }

  get seat(): Seat | null {
    return this.#world.seatOf(this);
  }

  get x(): number {
    return this.#stance.x;
  }

  get y(): number {
    return this.#stance.y;
  }

  get z(): number {
    return this.#stance.z;
  }

  get facing(): number {
    return headingToRadians(this.#stance.facing);
  }

  get radius(): number {
    return this.#motion.radius;
  }

  get clipInfo(): ClipData | null {
    return this.#world.catalog.motion.graphs[this.#motion.graph]?.clips[this.#stance.clip] ?? null;
  }

  get clip(): string | null {
    return this.clipInfo?.id ?? null;
  }

  get clipTicks(): number {
    return this.#stance.played;
  }

  get pose(): Record<string, string> {
    const poses = this.#world.catalog.motion.poses[this.#motion.poses];
    return poses ? poseParts(poses, this.#pose) : {};
  }

  get #motion(): MotionCatalog["units"][number] {
    return this.#world.catalog.motion.units[this.#template] ?? NO_MOTION;
  }
}

export class BuffView implements Buff {
  readonly id: number;
  readonly info: BuffInfo;
  readonly owner: UnitView;
  stacks = NaN;
  level = 0;
  readonly #world: Surroundings;
  #source = 0;
  #skill = -1;
  #endsAt = 0;
  #duration = 0;

  constructor(state: BuffState, owner: UnitView, world: Surroundings) {
    this.id = state.id;
    this.info = world.catalog.buffs[state.buff]!;
    this.owner = owner;
    this.#world = world;
    this.read(state);
  }

  /** Says how it changed, if it did. */
  read(state: BuffState): "restacked" | "refreshed" | null {
    const { stacks, level, source, endsAt } = state;
    const restacked = stacks !== this.stacks;
    if (!restacked && endsAt === this.#endsAt && level === this.level && source === this.#source) return null;
    this.stacks = stacks;
    this.level = level;
    this.#source = source;
    this.#endsAt = endsAt;
    this.#skill = state.skill;
    this.#duration = state.duration;
    return restacked ? "restacked" : "refreshed";
  }

  get source(): Unit | null {
    return this.#world.unit(this.#source);
  }

  get skill(): SkillInfo | null {
    return this.#world.catalog.skills[this.#skill] ?? null;
  }

  get endsAt(): number {
    return this.#endsAt || Infinity;
  }

  get duration(): number {
    return this.#endsAt ? this.#duration / this.#world.catalog.tickRate : Infinity;
  }

  get remaining(): number {
    return secondsUntil(this.endsAt, this.#world);
  }
}

/** An area is carried along its course for at most this many ticks from the last patch. */
const MOST_EXTRAPOLATED = 3;

export class AreaView implements Area {
  readonly id: number;
  readonly kind: Area["kind"];
  readonly look: string;
  x = 0;
  y = 0;
  readonly #world: Surroundings;
  #state: AreaState;
  #at = { x: 0, y: 0, tick: 0 };

  constructor(state: AreaState, world: Surroundings) {
    this.id = state.id;
    this.kind = state.kind as Area["kind"];
    this.look = state.look;
    this.#state = state;
    this.#world = world;
  }

  read(state: AreaState): this {
    this.#state = state;
    return this;
  }

  /** Call it after each patch. */
  advance(now: Moment): void {
    const { x, y } = positionOf(this.#state, now);
    this.#at = { x, y, tick: now.tick };
    this.x = x;
    this.y = y;
  }

  extrapolate(tick: number): void {
    const earliest = Math.max(this.#state.startedAt - this.#at.tick, -MOST_EXTRAPOLATED);
    const ticks = Math.max(earliest, Math.min(MOST_EXTRAPOLATED, tick - this.#at.tick));
    const seconds = ticks / this.#world.catalog.tickRate;
    const { vx, vy } = courseOf(this.#state);
    this.x = this.#at.x + fromWire(vx) * seconds;
    this.y = this.#at.y + fromWire(vy) * seconds;
  }

  get source(): Unit | null {
    return this.#world.unit(this.#state.source);
  }

  get skill(): SkillInfo | null {
    return this.#world.catalog.skills[this.#state.skill] ?? null;
  }

  get team(): number {
    return this.#state.team;
  }

  get facing(): number {
    return headingToRadians(this.#state.facing);
  }

  get reach(): number {
    return fromWire(this.#state.reach);
  }

  get arc(): number | undefined {
    return this.#state.arc || undefined;
  }

  get width(): number | undefined {
    return fromWire(this.#state.width) || undefined;
  }

  get inner(): number | undefined {
    return fromWire(Number(this.#state.inner)) || undefined;
  }

  get remaining(): number {
    return secondsUntil(this.#state.endsAt || Infinity, this.#world);
  }

  get progress(): number {
    const { startedAt, endsAt } = this.#state;
    if (endsAt <= startedAt) return 0;
    return Math.min(1, (this.#world.tickNow() - startedAt) / (endsAt - startedAt));
  }
}
