import type { Battle, ViewConfig } from "../../../engine/index.ts";
import { toWire } from "../../../../../shared/motion/index.ts";
import { Bytes } from "../patch/bytes.ts";
import { Pool, type Numbering } from "../patch/refs.ts";
import type { UnitEntry } from "./unit-entry.ts";
import type { Viewer } from "./viewer.ts";

/** How often a battle's patches are made: the ticks for each, and the patches merged into a spectator's. */
function cadenceOf(
  { patchRate, spectatorRate }: ViewConfig,
  tickRate: number,
): { every: number; merged: number } {
  const every = Math.ceil(tickRate / (patchRate ?? tickRate));
  return { every, merged: Math.ceil(tickRate / every / (spectatorRate ?? tickRate)) };
}

/** How often a second the formulas that only a screen reads are asked, since nobody reports when they change. */
const ASKS_PER_SECOND = 10;

/** What all the entries of one battle are written with. */
export class Ledger {
  tick: number;
  readonly tickRate: number;
  /** Counts patches. */
  patch = 0;
  /** The ticks since the last patch; at least 1. */
  elapsed = 1;
  readonly every: number;
  readonly merged: number;
  /** The patches from one asking of such a formula to the next. */
  readonly asksEvery: number;
  /** Centimetres that clients may be off about a moving unit that no player predicts. */
  readonly slack: number;
  /** The same for its facing, in headings. */
  readonly facingSlack: number;
  /** There is neither a radius nor fog. */
  readonly whole: boolean;
  readonly foggy: boolean;
  readonly viewers: Viewer[] = [];
  /** This patch's changes to what everyone holds. */
  readonly common = new Bytes();
  /** The units that have a charge to come back. */
  readonly recharging = new Set<UnitEntry>();
  /**
   * References stay short by being used again, each for its own kind of object. They first rest for longer than a
   * client may be away, or one that came back would take a new unit for the one that it knew.
   */
  readonly refs: Record<"unit" | "bar" | "skill" | "buff" | "area", Pool>;

  constructor(battle: Battle, view: ViewConfig, numbering: Numbering, awaySeconds: number) {
    this.tick = battle.tick;
    this.tickRate = battle.pack.settings.tickRate;
    ({ every: this.every, merged: this.merged } = cadenceOf(view, this.tickRate));
    this.asksEvery = Math.max(1, Math.floor(this.tickRate / this.every / ASKS_PER_SECOND));
    this.slack = toWire(view.precision);
    this.facingSlack = Math.min(12, Math.round(this.slack * 0.75));
    this.foggy = view.fog !== undefined;
    this.whole = !this.foggy && view.radius === undefined;
    const pool = (): Pool => new Pool((awaySeconds * this.tickRate) / this.every, () => numbering.next());
    this.refs = { unit: pool(), bar: pool(), skill: pool(), buff: pool(), area: pool() };
  }

  begin(tick: number): void {
    this.patch++;
    this.elapsed = Math.max(1, tick - this.tick);
    this.tick = tick;
    this.common.clear();
  }
}
