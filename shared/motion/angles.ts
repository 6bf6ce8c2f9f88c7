// Math.sin and Math.atan2 may differ between machines, so angles come from series of + - * / and sqrt.

/** A heading is a whole number below this. 0 points along +x, and a quarter of it along +y. */
export const HEADINGS = 256;

/** The sine of an angle in turns: 1 is a full circle. */
export function sine(turns: number): number {
  const wrapped = turns - Math.round(turns);
  const folded = wrapped > 0.25 ? 0.5 - wrapped : wrapped < -0.25 ? -0.5 - wrapped : wrapped;
  if (folded === 0.25 || folded === -0.25) return folded * 4;
  const angle = folded * 2 * Math.PI;
  let sum = 1;
  for (let n = 16; n > 0; n -= 2) sum = 1 - (sum * angle * angle) / (n * (n + 1));
  return angle * sum;
}

/** The cosine of an angle in turns. */
export function cosine(turns: number): number {
  return sine(turns + 0.25);
}

const SINES = Float64Array.from({ length: HEADINGS }, (_, heading) => sine(heading / HEADINGS));

/** The x of the unit vector along a heading. */
export function headingX(heading: number): number {
  return SINES[(heading + HEADINGS / 4) & (HEADINGS - 1)]!;
}

/** The y of the unit vector along a heading. */
export function headingY(heading: number): number {
  return SINES[heading & (HEADINGS - 1)]!;
}

/** The heading nearest to a direction; 0 for no direction. */
export function headingOf(x: number, y: number): number {
  const across = Math.abs(x);
  const down = Math.abs(y);
  if (across === 0 && down === 0) return 0;
  let turns = across >= down ? arctangent(down / across) : 0.25 - arctangent(across / down);
  if (x < 0) turns = 0.5 - turns;
  return Math.round((y < 0 ? 1 - turns : turns) * HEADINGS) & (HEADINGS - 1);
}

export function headingTo(fromX: number, fromY: number, toX: number, toY: number): number {
  return headingOf(toX - fromX, toY - fromY);
}

/** For drawing: a heading as a canvas angle. */
export function headingToRadians(heading: number): number {
  return (heading / HEADINGS) * 2 * Math.PI;
}

export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** In turns, for a slope from 0 to 1. Halving the angle first makes five terms enough. */
function arctangent(slope: number): number {
  const half = slope / (1 + Math.sqrt(1 + slope * slope));
  const square = half * half;
  return (half * (1 - square * (1 / 3 - square * (1 / 5 - square * (1 / 7 - square / 9))))) / Math.PI;
}
