import type { ArenaData, Buff, Catalog, HitEvent, Point, Seat, Unit } from "../../../src/index.ts";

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
  | "resources"
> {
  readonly buffs: readonly Pick<Buff, "info" | "stacks">[];
  readonly seat?: Pick<Seat, "index" | "name"> | null;
}

/** A bot has its class's name, so its seat's number tells it from the others. */
export function nameOf({ name, seat }: Pick<SceneUnit, "name" | "seat">): string {
  return seat?.name === "" ? `${name} ${seat.index + 1}` : name;
}

/** A circle, unless `arc` (degrees) makes it a cone or `width` a line. */
export interface GroundShape extends Point {
  facing: number;
  reach: number;
  arc?: number | null | undefined;
  width?: number | null | undefined;
  /** It leaves out what is nearer than this. */
  inner?: number | null | undefined;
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

export interface SceneObjective {
  readonly id: string;
  readonly name: string;
  readonly at: Readonly<Point> | null;
  readonly radius: number | null;
  readonly progress: number | null;
  readonly team: number;
}

export interface Scene {
  catalog: Catalog;
  /** With all its doors. Null is open ground without end. */
  arena: ArenaData | null;
  openWalls?: readonly string[];
  objectives?: readonly SceneObjective[];
  units: readonly SceneUnit[];
  areas: readonly SceneArea[];
  /** The team whose side the viewer is on. */
  team: number;
  /** The ids of the viewer's unit and of its target. */
  own: number | null;
  target: number | null;
  /** The id of the thing that the viewer's unit is near enough to use. */
  usable?: number | null;
  /** What the camera centres on, and at least how many metres of ground it shows each way. */
  focus: Point;
  span: { across: number; down: number };
  /** A backdrop: no names or health bars, and the camera goes wherever it is sent. */
  bare?: boolean;
}

export const FRIEND = "#62d07a";
export const FOE = "#f0524a";
export const OWN = "#f2c14e";
const NEUTRAL = "#f0a03c";
const UNOWNED = "#d8d0e0";

/** The colour of a team's units, to a viewer on another or the same. */
export const sideColor = (team: number, viewer: number): string =>
  team === viewer ? FRIEND : team === 0 ? NEUTRAL : FOE;

export const ownerColor = (team: number, viewer: number): string =>
  team === 0 ? UNOWNED : sideColor(team, viewer);
