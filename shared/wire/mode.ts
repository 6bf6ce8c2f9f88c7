// What modes and plug-ins add to the state. It travels as JSON text in fields of its own, which a pack that
// uses none of it never sends, and which classes that were generated without them can skip.
import type { Json } from "../codes.ts";
import type { BattleState, UnitState } from "./state.ts";

export interface WireVars {
  readonly vars: Record<string, number>;
  readonly teamVars: Record<string, Record<string, number>>;
}

/** An index into its encounter's `objectives`, its team, its progress in hundredths, and its place in centimetres. */
export type WireObjective = [index: number, team: number, progress: number | null, x?: number, y?: number];

export interface Extra {
  /** Each is an index into the catalog's `resources`, how much the unit has, and the most that it may. */
  resources?: [index: number, value: number, max: number][];
  values?: Record<string, Json>;
}

export interface WireOffer {
  id: number;
  /** Indexes of buffs. */
  options: number[];
  /** The tick in which the first is taken; 0 for never. */
  until: number;
}

export interface WireAnnouncement {
  word: string;
  numbers?: readonly number[];
  text?: string;
  data?: Json;
  unit?: number;
}

const utf8 = new TextEncoder();

/** A decoder that skips an unknown field stops at the byte 255, so a text's length must not hold one. */
export function padded(json: string): string {
  let text = json;
  if (text.length < 64) return text;
  for (let bytes = utf8.encode(text).length; (bytes & 255) === 255 || bytes >> 8 === 255; bytes++)
    text += " ";
  return text;
}

export function toJson(value: unknown): string {
  return padded(JSON.stringify(value));
}

export function fromJson<Value>(text: string | undefined, otherwise: Value): Value {
  return text ? (JSON.parse(text) as Value) : otherwise;
}

/** A unit's public part, with what this client alone is sent of it. `own` is the seat's parsed `extras`. */
export function extraOf(unit: UnitState, own: Record<number, Extra>): Required<Extra> {
  const [open, secret] = [fromJson<Extra>(unit.extra, {}), own[unit.id]];
  return {
    resources: [...(open.resources ?? []), ...(secret?.resources ?? [])].sort((a, b) => a[0] - b[0]),
    values: { ...open.values, ...secret?.values },
  };
}

/** The announcements of the patch that has just been applied. */
export function newsOf(state: BattleState): WireAnnouncement[] {
  return fromJson(state.news, []);
}
