import { REMOVAL_REASONS, type RemovalReason } from "../codes.ts";

// A tick's events are a list of whole numbers, packed into one string. A schema array would cost
// three bytes and a tracked change for each number; this costs one change, and mostly one byte each.
const FIRST_DIGIT = 48;
const BASE = 32;

/** Each event is its kind, then its fields in this order. */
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
  const kind = pack(EVENT_KINDS[event.type]);
  if (event.type === "buffRemoved")
    return kind + pack(event.id) + pack(REMOVAL_REASONS.indexOf(event.reason));
  const head = kind + pack(event.source) + pack(event.target);
  if (event.type === "death") return head;
  if (event.type === "cast") return head + pack(event.skill + 1);
  const amounts = pack(event.amount) + pack(event.absorbed) + pack(hitFlags(event));
  return head + amounts + pack(event.school + 1) + pack(event.skill + 1) + pack(event.buff + 1);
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
  if (kind === EVENT_KINDS.buffRemoved) {
    return { type: "buffRemoved", id: next(), reason: REMOVAL_REASONS[next()] ?? "removed" };
  }
  const source = next();
  const target = next();
  if (kind === EVENT_KINDS.death) return { type: "death", source, target };
  if (kind === EVENT_KINDS.cast) return { type: "cast", source, target, skill: next() - 1 };
  if (kind !== EVENT_KINDS.damage && kind !== EVENT_KINDS.heal) throw new Error(`Unknown event kind ${kind}`);
  const amount = next();
  const absorbed = next();
  const flags = next();
  return {
    type: kind === EVENT_KINDS.damage ? "damage" : "heal",
    source,
    target,
    amount,
    absorbed,
    crit: (flags & HIT_FLAGS.crit) !== 0,
    periodic: (flags & HIT_FLAGS.periodic) !== 0,
    blocked: (flags & HIT_FLAGS.blocked) !== 0,
    outcome: flags & HIT_FLAGS.dodged ? "dodged" : flags & HIT_FLAGS.immune ? "immune" : "landed",
    school: next() - 1,
    skill: next() - 1,
    buff: next() - 1,
  };
}
