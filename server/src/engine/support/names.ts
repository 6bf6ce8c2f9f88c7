import { distance } from "fastest-levenshtein";

/** The candidate that `name` is most likely a slip for, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(wanted.length / 2)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) >= bestDistance) continue;
    const apart = distance(wanted, candidate.toLowerCase());
    if (apart < bestDistance && apart < Math.max(candidate.length, wanted.length)) {
      best = candidate;
      bestDistance = apart;
    }
  }
  return best;
}

const MOST_LISTED = 24;

/** Says that a name is unknown, with the nearest valid one, or else all of them if they are few. */
export function unknownName(noun: string, name: string, candidates: Iterable<string>): string {
  const known = [...candidates];
  const close = nearest(name, known);
  if (close !== undefined) return `unknown ${noun} "${name}"; did you mean "${close}"?`;
  if (known.length === 0 || known.length > MOST_LISTED) return `unknown ${noun} "${name}"`;
  return `unknown ${noun} "${name}"; expected one of ${known.join(", ")}`;
}
