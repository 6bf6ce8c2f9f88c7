import {
  fromWire,
  lengthOf,
  Predictor,
  type ArenaData,
  type Bystander,
  type MotionCatalog,
} from "../../shared/motion/index.ts";
import { motionOf, UNIT_FLAGS, type BattleState, type UnitState } from "../../shared/wire/index.ts";
import { NO_INTENT, type Controls } from "./controls.ts";
import { stanceAt, TELEPORT_METRES, type Stance } from "./stance.ts";

/** A correction is drawn as a glide that loses half its length in this many milliseconds. */
const HALF_LIFE_MS = 50;

/** What is in a unit's way, as of the last patch. */
export interface Surroundings {
  floorAt(tick: number): ArenaData | null;
  bystanders: readonly Bystander[];
}

/**
 * The player's own unit, ahead of the server: its last confirmed state, with every input since played on top by
 * the code that the server runs.
 */
export class Prediction {
  readonly #predictor: Predictor;
  readonly #surroundings: () => Surroundings;
  readonly #controls: Controls;
  readonly #unitId: number;
  readonly #template: number;
  #floorAt: Surroundings["floorAt"] = () => null;
  #unit: UnitState;
  #battle: BattleState;
  /** One stance for each tick, from the confirmed one on. */
  #path: Stance[] = [];
  #drawnTick = 0;
  #drawnAt = 0;
  /** What is still to be made up of past corrections. */
  #error = { x: 0, y: 0, z: 0 };

  constructor(
    motion: MotionCatalog,
    surroundings: () => Surroundings,
    controls: Controls,
    unit: UnitState,
    battle: BattleState,
  ) {
    this.#predictor = new Predictor(motion, -1, unit.template);
    this.#surroundings = surroundings;
    this.#controls = controls;
    this.#unitId = unit.id;
    this.#template = unit.template;
    this.#unit = unit;
    this.#battle = battle;
    this.#rewind();
  }

  /** A unit that was replaced or transformed needs a new prediction. */
  follows(unit: UnitState): boolean {
    return unit.id === this.#unitId && unit.template === this.#template;
  }

  /** Takes a patch. Gives the metres by which it moved the newest predicted tick, or null if none was ahead of it. */
  reconcile(unit: UnitState, battle: BattleState): number | null {
    const before = this.#path.at(-1)!;
    this.#unit = unit;
    this.#battle = battle;
    this.replay();
    const after = this.#path.at(-1)!;
    if (after.tick !== before.tick) return null;
    return lengthOf(lengthOf(after.x - before.x, after.y - before.y), after.z - before.z);
  }

  /** Predicts again from the confirmed state, without moving what is on the screen. */
  replay(): void {
    const before = this.#path;
    const last = before.at(-1)!.tick;
    this.#rewind();
    this.#extend(last);
    // Near the server, a patch may pass the last frame. Old and new are compared at a tick that both have.
    const tick = Math.max(this.#drawnTick, this.#battle.tick);
    if (tick > last) return;
    const shown = stanceAt(before, tick);
    const now = stanceAt(this.#path, tick);
    const { x, y, z } = this.#error;
    this.#error = { x: x + shown.x - now.x, y: y + shown.y - now.y, z: z + shown.z - now.z };
    if (lengthOf(this.#error.x, this.#error.y) > TELEPORT_METRES) this.#error = { x: 0, y: 0, z: 0 };
  }

  /** Where to draw the unit at `tick`. */
  draw(tick: number, now: number): Stance {
    this.#extend(Math.floor(tick) + 1);
    const kept = 0.5 ** (Math.max(0, now - this.#drawnAt) / HALF_LIFE_MS);
    const { x, y, z } = this.#error;
    this.#error = { x: x * kept, y: y * kept, z: z * kept };
    this.#drawnTick = tick;
    this.#drawnAt = now;
    const stance = stanceAt(this.#path, tick);
    return { ...stance, x: stance.x + x * kept, y: stance.y + y * kept, z: Math.max(0, stance.z + z * kept) };
  }

  #rewind(): void {
    const { floorAt, bystanders } = this.#surroundings();
    this.#floorAt = floorAt;
    this.#predictor.bystanders = bystanders;
    this.#predictor.bystandersAt = this.#battle.tick;
    this.#predictor.restore(motionOf(this.#unit, this.#battle));
    this.#path = [this.#stance(this.#battle.tick)];
  }

  #extend(toTick: number): void {
    const { flags, speed } = this.#unit;
    const has = (flag: keyof typeof UNIT_FLAGS): boolean => (flags & UNIT_FLAGS[flag]) !== 0;
    const abilities = {
      speed: fromWire(speed),
      alive: has("alive"),
      move: has("move"),
      attack: has("attack"),
      cast: has("cast"),
    };
    for (let tick = this.#path.at(-1)!.tick + 1; tick <= toTick; tick++) {
      const intent = has("compelled") ? NO_INTENT : this.#controls.intentAt(tick, this.#battle.tick);
      this.#predictor.arena = this.#floorAt(tick);
      this.#predictor.step(tick, intent, abilities);
      this.#path.push(this.#stance(tick));
    }
  }

  #stance(tick: number): Stance {
    const { body, clip } = this.#predictor;
    const played = Math.max(0, this.#predictor.played(tick));
    return { tick, x: body.x, y: body.y, z: body.z, facing: body.facing, clip: clip?.index ?? 0, played };
  }
}
