import { toWire } from "./body.ts";
import type { Mover } from "./mover.ts";

/**
 * All of a unit that prediction starts from, as whole numbers: centimetres, centimetres a second
 * and ticks. Only x, y and facing change while a unit walks.
 */
export interface MotionSnapshot {
  x: number;
  y: number;
  z: number;
  vz: number;
  facing: number;
  pushX: number;
  pushY: number;
  pushTicks: number;
  /** The clip's index in the unit's graph; 0 without a graph. */
  clip: number;
  clipStart: number;
  stunLength: number;
  frozenUntil: number;
  buffered: number;
  connected: boolean;
}

export type BodySnapshot = Pick<
  MotionSnapshot,
  "x" | "y" | "z" | "vz" | "facing" | "pushX" | "pushY" | "pushTicks"
>;
export type ClipSnapshot = Omit<MotionSnapshot, keyof BodySnapshot>;

export function writeBody({ body }: Pick<Mover, "body">, out: BodySnapshot): void {
  out.x = toWire(body.x);
  out.y = toWire(body.y);
  out.z = toWire(body.z);
  out.vz = toWire(body.vz);
  out.facing = body.facing;
  out.pushX = toWire(body.pushX);
  out.pushY = toWire(body.pushY);
  out.pushTicks = body.pushTicks;
}

export function writeClip(mover: Mover, out: ClipSnapshot): void {
  out.clip = mover.clip?.index ?? 0;
  out.clipStart = mover.clipStart;
  out.stunLength = mover.stunLength;
  out.frozenUntil = mover.frozenUntil;
  out.buffered = mover.buffered;
  out.connected = mover.connected;
}

export function snapshotOf(mover: Mover): MotionSnapshot {
  const snapshot = {} as MotionSnapshot;
  writeBody(mover, snapshot);
  writeClip(mover, snapshot);
  return snapshot;
}
