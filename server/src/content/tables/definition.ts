import type { Path } from "../merge.ts";
import type { FieldPath } from "./headers.ts";

/** One cell, as a part of a definition. */
export interface Part {
  path: FieldPath;
  value: unknown;
}

type Container = Record<string | number, unknown>;

function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null;
}

function child(container: Container, key: string | number): unknown {
  return Object.hasOwn(container, key) ? container[key] : undefined;
}

/** Puts a value at a path, unless another cell has filled the place. */
function put(root: Container, { path, value }: Part): boolean {
  let container = root;
  for (const [depth, key] of path.entries()) {
    if (Array.isArray(container) !== (typeof key === "number")) return false;
    const next = path[depth + 1];
    const existing = child(container, key);
    if (next === undefined) {
      if (existing === undefined) container[key] = withoutGaps(value);
      return existing === undefined;
    }
    const inner = existing ?? (container[key] = typeof next === "number" ? [] : {});
    if (!isContainer(inner)) return false;
    container = inner;
  }
  return false;
}

/** Shorter paths go first, so that `effects.0.add` can add to what the `effects` cell holds. */
function layOut<P extends Part>(parts: readonly P[], onClash?: (part: P) => void): Container {
  const root: Container = {};
  for (const part of parts.toSorted((a, b) => a.path.length - b.path.length)) {
    if (part.value !== null && !put(root, part)) onClash?.(part);
  }
  return root;
}

/** A copy, in which lists are closed up. */
function withoutGaps(value: unknown): unknown {
  if (Array.isArray(value)) return Object.values(value).map(withoutGaps);
  if (!isContainer(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutGaps(inner)]));
}

/** The definition that a row's cells make. A list closes up where a row leaves a position empty. */
export function definitionOf<P extends Part>(parts: readonly P[], onClash: (part: P) => void): Container {
  return withoutGaps(layOut(parts, onClash)) as Container;
}

/** The cell that is most to do with `path` in the definition, if any is. */
export function partAt<P extends Part>(parts: readonly P[], path: Path): P | undefined {
  let value: unknown = layOut(parts);
  const written = path.map((key) => {
    const position = Array.isArray(value) ? Number(Object.keys(value)[Number(key)] ?? key) : key;
    value = isContainer(value) ? child(value, position) : undefined;
    return position;
  });
  let best: P | undefined;
  let bestScore = 0;
  for (const part of parts) {
    const differs = part.path.findIndex((key, depth) => key !== written[depth]);
    const shared = differs < 0 ? part.path.length : differs;
    const exact = differs < 0 && shared === written.length;
    if (shared === 0 || (part.value === null && !exact)) continue;
    const score = (part.value === null ? 0 : 1) + (differs < 0 ? PREFIX_BONUS : 0) + 2 * shared;
    if (score > bestScore) [best, bestScore] = [part, score];
  }
  return best;
}

/** A cell that holds the value outranks any that only sits beside it. */
const PREFIX_BONUS = 1000;
