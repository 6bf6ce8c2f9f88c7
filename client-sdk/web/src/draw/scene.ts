import type { ArenaData, Buff, Catalog, HitEvent, Point, Unit } from "../../../src/index.ts";

/** What the stage needs of a unit. The SDK's units fit as they are. */
export interface SceneUnit extends Pick<
  Unit,
  | "id"
  | "name"
  | "team"
  | "info"
  | "hp"
  | "maxHp"
  | "shield"
  | "alive"
  | "hidden"
  | "x"
  | "y"
  | "z"
  | "facing"
  | "clip"
  | "clipTicks"
  | "pose"
> {
  readonly buffs: readonly Pick<Buff, "info" | "stacks">[];
}

/** A circle, unless `arc` (degrees) makes it a cone or `width` a line. */
export interface GroundShape extends Point {
  facing: number;
  reach: number;
  arc?: number | null | undefined;
  width?: number | null | undefined;
}

export interface SceneArea extends GroundShape {
  id: number;
  kind: "projectile" | "zone" | "telegraph";
  look: string;
  team: number;
  /** How much of its time has passed, 0 to 1. */
  progress: number;
}

export interface SceneHit extends Pick<
  HitEvent,
  "type" | "amount" | "absorbed" | "school" | "crit" | "periodic" | "blocked" | "outcome"
> {
  source: { id: number } | null;
  target: { id: number } | null;
}

export interface Scene {
  catalog: Catalog;
  /** Null is open ground without end. */
  arena: ArenaData | null;
  units: readonly SceneUnit[];
  areas: readonly SceneArea[];
  /** The team whose side the viewer is on. */
  team: number;
  /** The ids of the viewer's unit and of its target. */
  own: number | null;
  target: number | null;
  /** What the camera centres on, and at least how many metres of ground it shows each way. */
  focus: Point;
  span: { across: number; down: number };
  /** A backdrop: no names or health bars, and the camera goes wherever it is sent. */
  bare?: boolean;
}

export const FRIEND = "#62d07a";
export const FOE = "#f0524a";
export const OWN = "#f2c14e";
