import { REMOVAL_REASONS, type RemovalReason } from "../codes.ts";

// A tick's events are a list of whole numbers, packed into one string. A schema array would cost
// three bytes and a tracked change for each number; this costs one change, and mostly one byte each.
const FIRST_DIGIT = 48;
const BASE = 32;

/** Each event is its kind, then its `EVENT_FIELDS` in order. */
export const EVENT_KINDS = { damage: 0, heal: 1, death: 2, cast: 3, buffRemoved: 4 } as const;
export const HIT_FLAGS = { crit: 1, periodic: 2, blocked: 4, dodged: 8, immune: 16 } as const;

/** Units are ids, and 0 is nobody. Configs are catalog indexes, and -1 is none. */
export interface HitEvent {
  type: "damage" | "heal";
  source: number;
  target: number;
  amount: number;
  absorbed: number;
  crit: boolean;
  periodic: boolean;
  blocked: boolean;
  outcome: "landed" | "dodged" | "immune";
  school: number;
  skill: number;
  buff: number;
}

export type WireEvent =
  | HitEvent
  | { type: "death"; source: number; target: number }
  | { type: "cast"; source: number; target: number; skill: number }
  | { type: "buffRemoved"; id: number; reason: RemovalReason };

/** How a field becomes a number: as it is, plus one, by its place in `REMOVAL_REASONS`, or as `HIT_FLAGS`. */
export type Packing = "whole" | "index" | "reason" | "flags";
type Layout = Readonly<Record<string, Packing>>;

const PAIR: Layout = { source: "whole", target: "whole" };
const HIT: Layout = {
  ...PAIR,
  amount: "whole",
  absorbed: "whole",
  flags: "flags",
  school: "index",
  skill: "index",
  buff: "index",
};

/** The encoder, the decoder and `fray codegen` all follow this. */
export const EVENT_FIELDS: Record<WireEvent["type"], Layout> = {
  damage: HIT,
  heal: HIT,
  death: PAIR,
  cast: { ...PAIR, skill: "index" },
  buffRemoved: { id: "whole", reason: "reason" },
};

const BY_KIND: { type: string; fields: [string, Packing][] }[] = [];
for (const [type, layout] of Object.entries(EVENT_FIELDS))
  BY_KIND[EVENT_KINDS[type as WireEvent["type"]]] = { type, fields: Object.entries(layout) };

/** Five bits to a character, lowest first; a sixth says that more follow. Every whole double comes back exactly. */
function pack(value: number): string {
  let rest = value > 0 ? Math.min(Math.round(value), Number.MAX_VALUE) : 0;
  let text = "";
  for (; rest >= BASE; rest = Math.floor(rest / BASE)) {
    text += String.fromCharCode(FIRST_DIGIT + BASE + (rest % BASE));
  }
  return text + String.fromCharCode(FIRST_DIGIT + rest);
}

function hitFlags(hit: HitEvent): number {
  return (
    (hit.crit ? HIT_FLAGS.crit : 0) |
    (hit.periodic ? HIT_FLAGS.periodic : 0) |
    (hit.blocked ? HIT_FLAGS.blocked : 0) |
    (hit.outcome === "landed" ? 0 : HIT_FLAGS[hit.outcome])
  );
}

export function encodeEvent(event: WireEvent): string {
  const kind = EVENT_KINDS[event.type];
  let text = pack(kind);
  for (const [name, packing] of BY_KIND[kind]!.fields) {
    const value: unknown = event[name as keyof WireEvent];
    if (packing === "flags") text += pack(hitFlags(event as HitEvent));
    else if (packing === "reason") text += pack(REMOVAL_REASONS.indexOf(value as RemovalReason));
    else text += pack((value as number) + (packing === "index" ? 1 : 0));
  }
  return text;
}

export function decodeEvents(text: string): WireEvent[] {
  let at = 0;
  const next = (): number => {
    let value = 0;
    for (let scale = 1; at < text.length; scale *= BASE) {
      const digit = text.charCodeAt(at++) - FIRST_DIGIT;
      value += (digit % BASE) * scale;
      if (digit < BASE) return value;
    }
    throw new Error("The events are cut off");
  };
  const events: WireEvent[] = [];
  while (at < text.length) events.push(readEvent(next));
  return events;
}

function readEvent(next: () => number): WireEvent {
  const kind = next();
  const layout = BY_KIND[kind];
  if (!layout) throw new Error(`Unknown event kind ${kind}`);
  const event: Record<string, unknown> = { type: layout.type };
  for (const [name, packing] of layout.fields) {
    const number = next();
    if (packing === "flags") readFlags(number, event);
    else if (packing === "reason") event[name] = REMOVAL_REASONS[number] ?? "removed";
    else event[name] = number - (packing === "index" ? 1 : 0);
  }
  return event as WireEvent;
}

function readFlags(flags: number, hit: Partial<HitEvent>): void {
  hit.crit = (flags & HIT_FLAGS.crit) !== 0;
  hit.periodic = (flags & HIT_FLAGS.periodic) !== 0;
  hit.blocked = (flags & HIT_FLAGS.blocked) !== 0;
  hit.outcome = flags & HIT_FLAGS.dodged ? "dodged" : flags & HIT_FLAGS.immune ? "immune" : "landed";
}
