// An input may travel as a list of its values. That is a third of the bytes, and needs no keys to be decoded.
import type { Input } from "./messages.ts";

export function inputToList({ seq, tick, view, x, y, presses, held }: Input): number[] {
  return [seq, tick, view, x, y, presses, held];
}

/** Anything but a list is left as it is. Neither has been checked yet. */
export function inputFromList(sent: unknown): unknown {
  if (!Array.isArray(sent)) return sent;
  const [seq, tick, view, x, y, presses, held] = sent as unknown[];
  return { seq, tick, view, x, y, presses, held };
}
