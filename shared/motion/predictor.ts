import { asCondition, compileFormula, constant, FormulaError, type Language } from "../formula/index.ts";
import type { ArenaData, Pillar } from "./arena.ts";
import { arenaOf } from "./tiles.ts";
import { createBody, fromWire, quantiseStick } from "./body.ts";
import type { ClipNeed, InterruptData, MotionCatalog } from "./graph.ts";
import { Mover } from "./mover.ts";
import { type MotionSnapshot, snapshotOf } from "./snapshot.ts";
import { BUTTON_FUNCTIONS, MOVER_VARIABLES, REACTION_WORDS } from "./words.ts";

export interface MotionInput {
  x: number;
  y: number;
  presses: number;
  held: number;
}

/** The server's last word on what the unit can do. */
export type Abilities = { speed: number; alive: boolean } & Record<ClipNeed, boolean>;

/** Another solid unit as a client last heard of it, with its pace in metres a second. */
export interface Bystander extends Pillar {
  vx: number;
  vy: number;
}

/** Seconds for which a bystander is taken to go on. It may as well stop as not, and half its pace errs least. */
const FORESIGHT = 0.4;
const PRESSES_KEPT = 64;

type Condition = (mover: Mover) => boolean;

/**
 * Runs one unit ahead of the server with the server's own stepping. An interrupt that reads anything a
 * client cannot know is taken to be false, and arrives as a correction.
 */
export class Predictor extends Mover {
  readonly body = createBody(0, 0);
  private readonly tickRate: number;
  /** Replace it when a door opens or a prop that blocks feet comes or goes: see `arenaWith`. */
  arena: ArenaData | null;
  /** For a solid unit, the other solid units near it, as they were when `bystandersAt` ended. */
  bystanders: readonly Bystander[] = [];
  bystandersAt = 0;
  private tick = 0;
  private readonly conditions = new Map<string, Condition>();
  /** Its own latest presses, by tick. */
  private readonly presses = new Map<number, number>();
  private restored = false;
  private abilities: Abilities = { speed: 0, alive: false, move: false, attack: false, cast: false };

  /** `arena` and `template` are indexes; -1 is no arena, and the plain unit. */
  constructor(catalog: MotionCatalog, arena: number, template: number) {
    super();
    const unit = catalog.units[template];
    this.tickRate = catalog.tickRate;
    this.arena = arenaOf(catalog.arenas[arena]);
    this.radius = unit?.radius ?? 0;
    this.graph = catalog.graphs[unit?.graph ?? -1] ?? null;
    this.clip = this.graph?.clips[this.graph.start] ?? null;
    const language = moverLanguage(catalog);
    for (const { when } of this.graph?.clips.flatMap((clip) => clip.interrupts) ?? []) {
      if (!this.conditions.has(when)) this.conditions.set(when, compileCondition(when, language));
    }
  }

  save(): MotionSnapshot {
    return snapshotOf(this);
  }

  restore(snapshot: MotionSnapshot): void {
    const { body } = this;
    body.x = fromWire(snapshot.x);
    body.y = fromWire(snapshot.y);
    body.z = fromWire(snapshot.z);
    body.vz = fromWire(snapshot.vz);
    body.facing = snapshot.facing;
    body.pushX = fromWire(snapshot.pushX);
    body.pushY = fromWire(snapshot.pushY);
    body.pushTicks = snapshot.pushTicks;
    this.clip = this.graph?.clips[snapshot.clip] ?? null;
    this.clipStart = snapshot.clipStart;
    this.stunLength = snapshot.stunLength;
    this.frozenUntil = snapshot.frozenUntil;
    this.buffered = snapshot.buffered;
    this.connected = snapshot.connected;
    this.restored = true;
  }

  /** Plays `tick` with the input that first counts in it. */
  step(tick: number, input: MotionInput, abilities: Abilities): void {
    this.abilities = abilities;
    this.tick = tick;
    this.stickX = quantiseStick(input.x);
    this.stickY = quantiseStick(input.y);
    this.held = input.held;
    if (this.restored) this.recallPresses(tick);
    if (input.presses !== 0) this.presses.set(tick, input.presses);
    if (this.presses.size > PRESSES_KEPT) this.presses.delete(this.presses.keys().next().value!);
    this.remember(input.presses, tick);
    this.stepClip(tick);
    this.stepBody(tick, this.tickRate, this.arena);
  }

  /** A snapshot says which presses are unspent; when each runs out is known from having made it. */
  private recallPresses(tick: number): void {
    this.restored = false;
    for (const [madeAt, presses] of this.presses) {
      if (madeAt < tick) this.remember(presses & this.buffered, Math.max(madeAt, this.frozenUntil + 1));
    }
  }

  protected can(need: ClipNeed | null): boolean {
    return this.abilities.alive && (need === null || this.abilities[need]);
  }

  protected holds(interrupt: InterruptData): boolean {
    return this.conditions.get(interrupt.when)!(this);
  }

  protected bodies(): readonly Pillar[] {
    const seconds = Math.min(FORESIGHT, (this.tick - 1 - this.bystandersAt) / this.tickRate) / 2;
    return this.bystanders.map(({ x, y, vx, vy, radius }) => ({
      x: x + vx * seconds,
      y: y + vy * seconds,
      radius,
    }));
  }

  protected speed(): number {
    return this.abilities.speed;
  }
}

function compileCondition(text: string, language: Language<Mover>): Condition {
  try {
    return asCondition(compileFormula(text, language));
  } catch (error) {
    if (error instanceof FormulaError) return () => false;
    throw error;
  }
}

function moverLanguage({ tickRate, buttons }: MotionCatalog): Language<Mover> {
  const unknown = (name: string): never => {
    throw new FormulaError(`a client cannot know "${name}"`);
  };
  return {
    tickRate,
    variable(name) {
      if (REACTION_WORDS.includes(name)) return constant(false);
      const { type, read } = MOVER_VARIABLES.find((variable) => variable.name === name) ?? unknown(name);
      return { type, run: read };
    },
    member: (_object, name) => unknown(name),
    call(name, [argument]) {
      const { read } = BUTTON_FUNCTIONS.find((known) => known.name === name) ?? unknown(name);
      const button = buttons.indexOf(String(argument?.constant));
      return { type: "boolean", run: (mover) => read(mover, button) };
    },
  };
}
