import { HEADINGS, headingX, headingY, type Mind, type Point, sweep } from "../../engine/index.ts";

const DIRECTIONS = 16;

/** The places that a straight walk of up to `metres` reaches in each direction, inside the unit's leash. */
export function waysOut(mind: Mind, metres: number, firstHeading: number): Point[] {
  const { body, battle, template } = mind.unit;
  const places: Point[] = [];
  for (let turn = 0; turn < HEADINGS; turn += HEADINGS / DIRECTIONS) {
    const dx = headingX(firstHeading + turn) * metres;
    const dy = headingY(firstHeading + turn) * metres;
    const free = sweep(battle.space.floorFor(mind.unit), body.x, body.y, dx, dy, template.radius);
    const place = { x: body.x + dx * free, y: body.y + dy * free };
    if (mind.isInsideLeash(place)) places.push(place);
  }
  return places;
}

/** The first of the candidates with the highest score. */
export function best<T>(candidates: Iterable<T>, score: (candidate: T) => number): T | undefined {
  let winner: T | undefined;
  let highest = -Infinity;
  for (const candidate of candidates) {
    const value = score(candidate);
    if (value <= highest) continue;
    winner = candidate;
    highest = value;
  }
  return winner;
}
