import type { PackedArena } from "./tiles.ts";
import type { Shape } from "./shape.ts";

export type ClipNeed = "move" | "attack" | "cast";

/** Part of a clip: open once `after` ticks have been played, shut once `before` have (0: never). */
export interface ClipWindow {
  after: number;
  before: number;
}

export interface InterruptData extends ClipWindow {
  /** A clip's index. */
  to: number;
  /** The formula's text. */
  when: string;
  /** It comes from the graph's `any`. */
  any: boolean;
}

/** A clip as plain JSON: what moves a unit, and what a client draws. Times are ticks. */
export interface ClipData {
  id: string;
  index: number;
  tags: readonly string[];
  /** 0 for a loop. */
  length: number;
  /** A clip's index; -1 for a loop. */
  next: number;
  needs: ClipNeed | null;
  /** In the order they are tried: the graph's `any`, then the clip's own. */
  interrupts: readonly InterruptData[];
  /** The share of the unit's speed that the stick commands. */
  move: number;
  /** The stick turns the unit. */
  turn: boolean;
  /** Where the unit turns on entry. Only the server knows where an enemy or a target is. */
  face: "stick" | "enemy" | "target" | null;
  /** Metres a second along the facing. */
  dash: number;
  /** Upward metres a second, set on entry. */
  jump: number | null;
  /** The share of the graph's gravity. */
  gravity: number;
  hit: (Shape & { reach: number }) | null;
  guard: { arc: number } | null;
  invulnerable: ClipWindow | null;
}

export interface GraphData {
  readonly id: string;
  /** A clip's index. */
  start: number;
  /** Ticks for which a press is remembered. */
  buffer: number;
  /** Metres a second, each second. */
  gravity: number;
  clips: readonly ClipData[];
}

/** Everything that a client needs from a pack to predict and draw motion, as plain JSON. */
export interface MotionCatalog {
  tickRate: number;
  /** Button i is bit `1 << i` of an input's masks. */
  buttons: readonly string[];
  /** These four lists are in the order of the pack's indexes. */
  arenas: readonly PackedArena[];
  graphs: readonly GraphData[];
  poses: readonly PoseData[];
  /** By unit template. `graph` and `poses` are indexes, or -1. */
  units: readonly { radius: number; graph: number; poses: number }[];
}

/** Condition i is showing while bit `1 << i` of a unit's pose is set. */
export interface PoseData {
  readonly id: string;
  conditions: readonly { id: string; part: string | null }[];
}

export function inWindow(window: ClipWindow, played: number): boolean {
  return played >= window.after && (window.before === 0 || played < window.before);
}

/** A unit's pose bits as names by part, such as `{ legs: "wading" }`. */
export function poseParts(poses: PoseData, bits: number): Record<string, string> {
  return Object.fromEntries(
    poses.conditions.flatMap(({ id, part }, index) =>
      part !== null && bits & (1 << index) ? [[part, id]] : [],
    ),
  );
}
