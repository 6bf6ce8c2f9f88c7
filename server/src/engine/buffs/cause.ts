import type { Origin } from "../context.ts";
import type { Buff } from "./buff.ts";

/** What is behind one line of an explanation, as it was at that moment. */
export interface Cause {
  /** The buff's id; null for gear and for the engine's own handlers. */
  buff: string | null;
  instance: number | null;
  stacks: number | null;
  /** The name of the unit that applied it. */
  source: string | null;
  origin: { kind: Origin["kind"]; id: string } | null;
}

export function causeOf(buff: Buff | null, origin: Origin | null = buff?.origin ?? null): Cause {
  const shown = buff?.config.gear ? null : buff;
  const began = origin ?? buff?.origin;
  return {
    buff: shown?.config.id ?? null,
    instance: shown?.id ?? null,
    stacks: shown?.stacks ?? null,
    source: shown?.source?.name ?? null,
    origin: began ? { kind: began.kind, id: began.id } : null,
  };
}
