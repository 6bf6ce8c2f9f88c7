/** Lengths travel as whole centimetres, and speeds as whole centimetres a second. */
export const WIRE_PER_METRE = 100;
/** In metres, or metres a second: what 16 bits of centimetres carry. Speeds, heights and pushes stop here. */
export const MOTION_LIMIT = 300;
/** Each axis of a stick travels as a whole number from -100 to 100. */
export const STICK_STEPS = 100;

/** Where a unit is and how it moves, in metres and seconds. The ground is x, y; height is z. */
export interface Body {
  x: number;
  y: number;
  z: number;
  /** A heading: see `HEADINGS`. */
  facing: number;
  /** Ground velocity over the last tick. It has no inertia, so it is not synced. */
  vx: number;
  vy: number;
  vz: number;
  /** What is left of a knockback or pull, and the ticks over which it is spread. */
  pushX: number;
  pushY: number;
  pushTicks: number;
}

export function createBody(x: number, y: number): Body {
  return { x, y, z: 0, facing: 0, vx: 0, vy: 0, vz: 0, pushX: 0, pushY: 0, pushTicks: 0 };
}

export function toWire(metres: number): number {
  // Adding 0 turns -0 into 0, which is what the other end decodes.
  return Math.round(metres * WIRE_PER_METRE) + 0;
}

export function fromWire(centimetres: number): number {
  return centimetres / WIRE_PER_METRE;
}

export function snap(metres: number): number {
  return fromWire(toWire(metres));
}

/** One axis of a stick as the wire carries it, still from -1 to 1. Anything not finite is 0. */
export function quantiseStick(axis: number): number {
  return stickSteps(axis) / STICK_STEPS;
}

/** The same as a whole number. */
export function stickSteps(axis: number): number {
  return Number.isFinite(axis) ? Math.round(Math.max(-1, Math.min(1, axis)) * STICK_STEPS) | 0 : 0;
}

/**
 * The ground covered in one tick, in whole centimetres. Rounding the running total, not the step,
 * makes 5 m/s exactly 5 m in any second, with no remainder to sync.
 */
export function stride(speed: number, tick: number, tickRate: number): number {
  const perSecond = toWire(Math.abs(speed));
  const phase = tick % tickRate;
  const covered =
    Math.round((perSecond * (phase + 1)) / tickRate) - Math.round((perSecond * phase) / tickRate);
  return fromWire(speed < 0 ? -covered : covered);
}
