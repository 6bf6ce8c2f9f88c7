import {
  barChart,
  figures,
  formatNumber,
  html,
  lineChart,
  page,
  section,
  table,
  textTable,
  type Html,
} from "../../server/src/report/index.ts";
import type { Percentiles } from "./histogram.ts";
import type { LoadReport, Moment } from "./report.ts";
import { describeLimits, describeVerdict } from "./thresholds.ts";

const MOST_ROOMS_CHARTED = 40;

function show(value: number | null, unit = ""): string {
  return value === null ? "not measured" : `${formatNumber(value)}${unit}`;
}

function spread({ p50, p95, p99, max, count }: Percentiles): string {
  return count === 0 ? "not measured" : `p50 ${p50} ms, p95 ${p95} ms, p99 ${p99} ms, max ${max} ms`;
}

function listCounts(counts: Record<string, number>): string {
  return Object.entries(counts)
    .sort((a, b) => b[1] - a[1])
    .map(([name, times]) => `${name} ×${formatNumber(times)}`)
    .join(", ");
}

function rows(report: LoadReport): [string, string][] {
  const { server, generator } = report;
  const rooms = Object.keys(report.hitsByRoom).length;
  const all: [string, string][] = [
    [
      "Joined",
      `${report.joined} of ${report.bots} bots; ${report.joins} joins, ${report.reconnects} reconnects`,
    ],
    ["Failed", report.failed > 0 ? `${report.failed} (${listCounts(report.failures)})` : "0"],
    ["Desyncs", `${report.desyncs} in ${formatNumber(report.desyncChecks)} checks`],
    ["Patches", show(report.patchesPerClientSecond, " a second per client")],
    ["Bytes", show(report.bytesPerClientSecond, " a second per client")],
    ["Inputs", show(report.inputsPerClientSecond, " a second per client")],
    ["Input to ack", spread(report.inputAck)],
    ["Patch gap", spread(report.patchGap)],
    ["Pauses", report.pause.count > 0 ? `${report.pause.count}: ${spread(report.pause)}` : ""],
    [
      "Hits by bots",
      rooms ? `${show(report.hits)} in ${rooms} rooms; the fewest ${report.fewestHitsInARoom}` : "",
    ],
    ["Casts", listCounts(report.casts)],
    ["Bad bots", listCounts(report.misbehaviour)],
    [
      "Server ticks",
      server
        ? `${show(server.lateTicksPercent, "%")} of ${show(server.ticks)} a tick late; p99 within ${show(server.latenessP99, " ms")}`
        : "not measured: pass an admin's --token",
    ],
    ["Server CPU", server ? `${server.cores} cores on ${server.nodes} node(s)` : ""],
    ["Server heap", typeof server?.heapGrowthPercent === "number" ? `grew ${server.heapGrowthPercent}%` : ""],
    [
      "Server memory",
      typeof server?.memoryDriftPercent === "number"
        ? `drifted ${server.memoryDriftPercent}% while playing`
        : "",
    ],
    ["Bot workers", `${generator.workers}; the busiest ${generator.busyPercent}% busy`],
  ];
  return all.filter(([, text]) => text !== "");
}

function warnings({ generator, interrupted }: LoadReport): string[] {
  const bottleneck =
    `The bots were the bottleneck: a worker was ${generator.busyPercent}% busy and its timers lagged in ` +
    `${generator.laggingPercent}% of the seconds, so the timings say little about the server. ` +
    "Use more --workers if there are idle cores; otherwise fewer bots or another machine.";
  return [
    ...(generator.bottleneck ? [bottleneck] : []),
    ...(interrupted ? ["The run was interrupted."] : []),
  ];
}

function heading(report: LoadReport): string {
  return `${report.script}: ${report.seconds} s against ${report.url}`;
}

export function progressLine(moment: Moment): string {
  const late = moment.lateTicksPercent === null ? "" : `, ${moment.lateTicksPercent}% late ticks`;
  return (
    `${moment.second} s: ${moment.clients} clients, ${moment.failed} failed, ` +
    `${Math.round(moment.patchesPerClientSecond ?? 0)} patches/s, ack p99 ${moment.inputAckP99 ?? "-"} ms${late}`
  );
}

export function textReport(report: LoadReport): string {
  const verdicts = report.thresholds.map((verdict) => [
    verdict.passed ? "pass" : "FAIL",
    verdict.metric,
    show(verdict.value),
    describeLimits(verdict),
  ]);
  return [
    heading(report),
    rows(report)
      .map(([label, text]) => `${label.padEnd(14)}${text}`)
      .join("\n"),
    report.examples.join("\n"),
    textTable(["", "Threshold", "Value", "Must be"], verdicts),
    warnings(report).join("\n"),
    report.ok ? "Passed" : "Failed",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** One test case for each threshold. XML escapes as HTML does, so the same template serves. */
export function junitReport(report: LoadReport): string {
  const results = report.thresholds.map((verdict) => ({
    name: `${verdict.metric} is ${describeLimits(verdict)}`,
    failure: verdict.passed ? null : describeVerdict(verdict),
  }));
  if (report.interrupted) results.push({ name: "runs to its end", failure: "it was interrupted" });
  const failures = results.filter(({ failure }) => failure).length;
  // prettier-ignore
  const cases = results.map(({ name, failure }) => html`
  <testcase classname="${report.script}" name="${name}">${failure ? html`<failure message="${failure}"/>` : ""}</testcase>`);
  // XML cannot hold most control characters even when escaped, and a server's error text may have them.
  const output = textReport(report).replace(/(?![\n\t])\p{Cc}/gu, "");
  // prettier-ignore
  return html`<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="${report.script}" tests="${results.length}" failures="${failures}" time="${report.seconds}">${cases}
  <system-out>${output}</system-out>
</testsuite>
`.markup;
}

function chart(
  report: LoadReport,
  title: string,
  unit: string,
  lines: Partial<Record<keyof Moment, string>>,
): Html[] {
  const series = Object.entries(lines).map(([key, name]) => ({
    name,
    points: report.timeline.flatMap((moment): [number, number][] => {
      const value = moment[key as keyof Moment];
      return value === null ? [] : [[moment.second, value]];
    }),
  }));
  if (series.every(({ points }) => points.length === 0)) return [];
  return [section(title, lineChart({ xLabel: "seconds", yLabel: unit, series }))];
}

export function htmlReport(report: LoadReport): string {
  const rooms = Object.entries(report.hitsByRoom)
    .sort((a, b) => a[1] - b[1])
    .slice(0, MOST_ROOMS_CHARTED);
  const hits = barChart({
    labels: rooms.map(([id]) => id),
    series: [{ name: "hits", values: rooms.map(([, landed]) => landed) }],
  });
  return page(
    heading(report),
    figures([
      { label: "Result", value: report.ok ? "Passed" : "Failed", tone: report.ok ? "good" : "bad" },
      { label: "Joined", value: `${report.joined} of ${report.bots}` },
      { label: "Failed", value: show(report.failed), tone: report.failed > 0 ? "bad" : undefined },
      { label: "Desyncs", value: show(report.desyncs), tone: report.desyncs > 0 ? "bad" : undefined },
      { label: "Input to ack, p99", value: show(report.inputAck.p99, " ms") },
      { label: "Bytes a second per client", value: show(report.bytesPerClientSecond) },
    ]),
    ...[...warnings(report), ...report.examples].map((line) => html`<p>${line}</p>`),
    section(
      "Thresholds",
      table(
        ["Metric", "Value", "Must be", "Result"],
        report.thresholds.map((v) => [
          v.metric,
          show(v.value),
          describeLimits(v),
          v.passed ? "pass" : "FAIL",
        ]),
      ),
    ),
    section("Measures", table(["Measure", "Value"], rows(report))),
    ...chart(report, "Clients", "count", { clients: "connected", failed: "failures so far" }),
    ...chart(report, "Latency, 99th percentile", "ms", {
      inputAckP99: "input to ack",
      patchGapP99: "patch gap",
    }),
    ...chart(report, "Patches", "a second per client", { patchesPerClientSecond: "patches" }),
    ...chart(report, "Bytes", "a second per client", { bytesPerClientSecond: "bytes" }),
    ...chart(report, "Server ticks a tick late", "%", { lateTicksPercent: "late ticks" }),
    ...chart(report, "Server heap", "MB", { heapMegabytes: "heap" }),
    ...(rooms.length > 0 ? [section("Hits by bots, fewest first", hits)] : []),
  );
}
