import { addCounts, type Histogram } from "./histogram.ts";

const MOST_EXAMPLES = 20;

/** What bots have seen over some stretch of a run. Workers send one each second, and they add up. */
export interface Tally {
  counts: Record<
    | "joined"
    | "joins"
    | "badJoins"
    | "badGains"
    | "reconnects"
    | "battlesFinished"
    | "checks"
    | "desyncs"
    | "inputs"
    | "patches"
    | "bytes"
    | "clientSeconds",
    number
  >;
  /** By cause, such as "join: rateLimited". */
  failures: Record<string, number>;
  /** By result code. */
  casts: Record<string, number>;
  /** What the server did about badly behaved bots, such as "flood: closed with 4002". */
  misbehaviour: Record<string, number>;
  hitsByRoom: Record<string, number>;
  inputAck: Histogram;
  patchGap: Histogram;
  pause: Histogram;
  /** The first few failures and desyncs, in words. */
  examples: string[];
}

export function emptyTally(): Tally {
  return {
    counts: {
      joined: 0,
      joins: 0,
      badJoins: 0,
      badGains: 0,
      reconnects: 0,
      battlesFinished: 0,
      checks: 0,
      desyncs: 0,
      inputs: 0,
      patches: 0,
      bytes: 0,
      clientSeconds: 0,
    },
    failures: {},
    casts: {},
    misbehaviour: {},
    hitsByRoom: {},
    inputAck: {},
    patchGap: {},
    pause: {},
    examples: [],
  };
}

export function count(counts: Record<string, number>, key: string, by = 1): void {
  counts[key] = (counts[key] ?? 0) + by;
}

export function total(counts: Record<string, number>): number {
  return Object.values(counts).reduce((sum, value) => sum + value, 0);
}

export function addExample(tally: Tally, example: string): void {
  if (tally.examples.length < MOST_EXAMPLES && !tally.examples.includes(example))
    tally.examples.push(example);
}

export function addTally(into: Tally, from: Tally): void {
  addCounts(into.counts, from.counts);
  for (const key of ["failures", "casts", "misbehaviour", "hitsByRoom"] as const)
    addCounts(into[key], from[key]);
  for (const key of ["inputAck", "patchGap", "pause"] as const) addCounts(into[key], from[key]);
  for (const example of from.examples) addExample(into, example);
}
