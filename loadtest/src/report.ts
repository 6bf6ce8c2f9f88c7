import { percentiles, type Percentiles } from "./histogram.ts";
import { total, type Tally } from "./tally.ts";
import type { Verdict } from "./thresholds.ts";

export interface ServerMeasures {
  nodes: number;
  ticks: number;
  /** The share of room ticks that ran a whole tick late or more. */
  lateTicksPercent: number | null;
  /** In milliseconds: the upper edge of the server's histogram bucket that holds the 99th percentile. */
  latenessP99: number | null;
  /** CPU seconds per second, summed over the nodes. */
  cores: number;
  /** From before the run to after its rooms have closed, with garbage collected. Measured only for a threshold. */
  heapGrowthPercent: number | null;
  /** Of the node whose resident memory rose most from the second quarter of its time in the run to the last. */
  memoryDriftPercent: number | null;
}

/** How hard the bots' own processes worked. */
export interface GeneratorMeasures {
  workers: number;
  /** The share of the time that the busiest worker's event loop was at work. */
  busyPercent: number;
  /** The share of seconds in which a worker's timers ran late. */
  laggingPercent: number;
  /** Whether the bots were so busy that the timings describe them as much as the server. */
  bottleneck: boolean;
}

export interface Measures {
  seconds: number;
  /** Well-behaved bots in the script, and how many of them got into a battle. */
  bots: number;
  joined: number;
  /** Every entry into a battle; a bot joins another when its battle ends. */
  joins: number;
  failed: number;
  failures: Record<string, number>;
  reconnects: number;
  /** Counted once for each bot that saw the end. */
  battlesFinished: number;
  desyncs: number;
  desyncChecks: number;
  bytesPerClientSecond: number | null;
  patchesPerClientSecond: number | null;
  inputsPerClientSecond: number | null;
  /** Milliseconds from sending an input to the patch that acknowledges it. */
  inputAck: Percentiles;
  /** Milliseconds between two patches. */
  patchGap: Percentiles;
  /** Milliseconds without a new tick, for each connection that a bot lost and did not drop itself. */
  pause: Percentiles;
  /** Direct damage that bots' own units landed. */
  hits: number;
  hitsByRoom: Record<string, number>;
  fewestHitsInARoom: number | null;
  casts: Record<string, number>;
  /** How often a badly behaved bot got into a battle. */
  badJoins: number;
  badGains: number;
  misbehaviour: Record<string, number>;
  examples: string[];
  /** Null without an admin's token. */
  server: ServerMeasures | null;
  generator: GeneratorMeasures;
}

/** One second of a run, or several of a long one. */
export interface Moment {
  second: number;
  clients: number;
  failed: number;
  patchesPerClientSecond: number | null;
  bytesPerClientSecond: number | null;
  inputAckP99: number | null;
  patchGapP99: number | null;
  lateTicksPercent: number | null;
  heapMegabytes: number | null;
}

export interface LoadReport extends Measures {
  /** Whether the run went to its end and met every threshold. */
  ok: boolean;
  interrupted: boolean;
  script: string;
  url: string;
  thresholds: Verdict[];
  timeline: Moment[];
}

export function round(value: number): number {
  return Math.round(value * 100) / 100;
}

export function ratio(amount: number, per: number): number | null {
  return per > 0 ? round(amount / per) : null;
}

/** The part of the report that comes from the bots. */
export function summarise(tally: Tally): Omit<Measures, "seconds" | "bots" | "server" | "generator"> {
  const { counts } = tally;
  const roomHits = Object.values(tally.hitsByRoom);
  return {
    joined: counts.joined,
    joins: counts.joins,
    failed: total(tally.failures),
    failures: tally.failures,
    reconnects: counts.reconnects,
    battlesFinished: counts.battlesFinished,
    desyncs: counts.desyncs,
    desyncChecks: counts.checks,
    bytesPerClientSecond: ratio(counts.bytes, counts.clientSeconds),
    patchesPerClientSecond: ratio(counts.patches, counts.clientSeconds),
    inputsPerClientSecond: ratio(counts.inputs, counts.clientSeconds),
    inputAck: percentiles(tally.inputAck),
    patchGap: percentiles(tally.patchGap),
    pause: percentiles(tally.pause),
    hits: total(tally.hitsByRoom),
    hitsByRoom: tally.hitsByRoom,
    fewestHitsInARoom: roomHits.length > 0 ? roomHits.reduce((a, b) => Math.min(a, b)) : null,
    casts: tally.casts,
    badJoins: counts.badJoins,
    badGains: counts.badGains,
    misbehaviour: tally.misbehaviour,
    examples: tally.examples,
  };
}
