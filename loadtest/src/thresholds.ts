import type { Measures } from "./report.ts";

type Read = (measures: Measures) => number | null | undefined;

/** Every figure that a script may set a threshold on. Each is named by its path in the JSON report. */
export const METRICS = {
  joined: (m) => m.joined,
  joins: (m) => m.joins,
  badJoins: (m) => m.badJoins,
  badGains: (m) => m.badGains,
  failed: (m) => m.failed,
  reconnects: (m) => m.reconnects,
  battlesFinished: (m) => m.battlesFinished,
  desyncs: (m) => m.desyncs,
  desyncChecks: (m) => m.desyncChecks,
  hits: (m) => m.hits,
  fewestHitsInARoom: (m) => m.fewestHitsInARoom,
  bytesPerClientSecond: (m) => m.bytesPerClientSecond,
  patchesPerClientSecond: (m) => m.patchesPerClientSecond,
  inputsPerClientSecond: (m) => m.inputsPerClientSecond,
  "inputAck.p50": (m) => m.inputAck.p50,
  "inputAck.p95": (m) => m.inputAck.p95,
  "inputAck.p99": (m) => m.inputAck.p99,
  "inputAck.max": (m) => m.inputAck.max,
  "patchGap.p50": (m) => m.patchGap.p50,
  "patchGap.p95": (m) => m.patchGap.p95,
  "patchGap.p99": (m) => m.patchGap.p99,
  "patchGap.max": (m) => m.patchGap.max,
  "pause.p50": (m) => m.pause.p50,
  "pause.p95": (m) => m.pause.p95,
  "pause.p99": (m) => m.pause.p99,
  "pause.max": (m) => m.pause.max,
  "server.lateTicksPercent": (m) => m.server?.lateTicksPercent,
  "server.latenessP99": (m) => m.server?.latenessP99,
  "server.cores": (m) => m.server?.cores,
  "server.heapGrowthPercent": (m) => m.server?.heapGrowthPercent,
  "server.memoryDriftPercent": (m) => m.server?.memoryDriftPercent,
} satisfies Record<string, Read>;

export type Metric = keyof typeof METRICS;

export interface Limits {
  min?: number;
  max?: number;
}

export type Thresholds = Partial<Record<Metric, Limits>>;

export interface Verdict extends Limits {
  metric: Metric;
  /** Null if the run never measured it, which fails the threshold. */
  value: number | null;
  passed: boolean;
}

/** These hold unless a script sets its own for the same metric. */
const DEFAULTS: Thresholds = { failed: { max: 0 }, desyncs: { max: 0 } };

export function judge(measures: Measures, thresholds: Thresholds): Verdict[] {
  return Object.entries({ ...DEFAULTS, ...thresholds }).map(([name, limits]) => {
    const metric = name as Metric;
    const value = METRICS[metric](measures) ?? null;
    const passed = value !== null && value >= (limits.min ?? -Infinity) && value <= (limits.max ?? Infinity);
    return { metric, ...limits, value, passed };
  });
}

export function describeLimits({ min, max }: Limits): string {
  const parts = [min === undefined ? "" : `at least ${min}`, max === undefined ? "" : `at most ${max}`];
  return parts.filter(Boolean).join(" and ");
}

export function describeVerdict(verdict: Verdict): string {
  return `${verdict.metric} was ${verdict.value ?? "not measured"}, and must be ${describeLimits(verdict)}`;
}
