import { LineCounter } from "yaml";

/**
 * Where a value is written, and where the values inside it are. A large file has millions, of which few are ever
 * shown, so most are a bare offset in its text.
 */
export type Position = number | Spread;

export interface Spread {
  at: number;
  inside?: Inside;
  /** For a `|` block: the line on which its text starts. */
  body?: number;
}

export type Inside = Position[] | Record<string, Position>;

export function offsetOf(position: Position): number {
  return typeof position === "number" ? position : position.at;
}

export function insideOf(position: Position): Inside {
  return (typeof position !== "number" && position.inside) || {};
}

/** The position of the value at `path`, or of the nearest one around it. */
export function within(start: Position, ...path: (string | number)[]): Position {
  let position = start;
  for (const key of path) {
    const inside = insideOf(position);
    if (!Object.prototype.propertyIsEnumerable.call(inside, key)) break;
    position = (inside as Record<string, Position>)[key]!;
  }
  return position;
}

/** `lines` holds the offset at which each line starts. */
export function lineAndColumn(
  lines: ArrayLike<number>,
  position: Position,
): { line: number; column: number } {
  const { line, col } = Object.assign(new LineCounter(), { lineStarts: lines }).linePos(offsetOf(position));
  return { line: Math.max(1, line), column: Math.max(1, col) };
}
