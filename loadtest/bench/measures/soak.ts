import { setTimeout as sleep } from "node:timers/promises";
import { showProgress } from "../../../server/src/cli/output.ts";
import { progressLine, runLoad, type LoadReport, type LoadScript } from "../../src/index.ts";
import { pause } from "../../src/pause.ts";
import { findScript, readScript } from "../../src/script-file.ts";
import { figure, type BenchOptions, type Figure } from "../figure.ts";
import { withCluster, type LocalCluster } from "../live/cluster.ts";
import type { ServerProcess } from "../live/server-process.ts";

const NODES = 2;
/** Rooms hold a dropped player's seat for a while before they close. */
const ROOMS_CLOSE_SECONDS = 120;
const FLAT = { atMost: 1.1 };
const WARNING = 40;

interface LogLine {
  level?: number;
  msg?: string;
  heapAtExit?: number;
}

const linesOf = ({ log }: ServerProcess): LogLine[] =>
  log.map((line) => (line[0] === "{" ? (JSON.parse(line) as LogLine) : { level: WARNING, msg: line }));

const isWarning = ({ level = 0 }: LogLine): boolean => level >= WARNING;

const rampUpFor = (seconds: number): number => Math.min(30, seconds / 6);

const megabytes = (bytes: number): number => bytes / 2 ** 20;

/** The shipped script `mixed`, with its groups in the same proportions. Each has at least one room. */
async function mixOf(rooms: number): Promise<LoadScript> {
  const script = await readScript(findScript("mixed"));
  const groups = script.groups!;
  const written = groups.reduce((sum, group) => sum + group.rooms!, 0);
  const scaled = groups.map((group) => ({
    ...group,
    rooms: Math.max(1, Math.floor((group.rooms! * rooms) / written)),
  }));
  scaled[0]!.rooms += Math.max(0, rooms - scaled.reduce((sum, group) => sum + group.rooms, 0));
  return { ...script, groups: scaled };
}

/** Each node's heap after a collection, in megabytes. */
function heaps({ nodes }: LocalCluster): Promise<number[]> {
  return Promise.all(nodes.map(async (node) => megabytes(await node.ask("heap"))));
}

async function emptyHeaps(cluster: LocalCluster): Promise<number[]> {
  for (let second = 0; second < ROOMS_CLOSE_SECONDS; second++) {
    if ((await cluster.reports()).every(({ battles, clients }) => battles + clients === 0)) break;
    await sleep(1000);
  }
  // A room that has just lost its last client has yet to be disposed of.
  await sleep(2000);
  return heaps(cluster);
}

/**
 * The heap in use while the same processes carry the same load: at the end of a stretch, against a third of the way
 * in. It is their sum, since rooms come and go between them.
 */
async function stretch(
  cluster: LocalCluster,
  name: string,
  seconds: number,
  over: AbortSignal,
): Promise<Figure> {
  const after = async (share: number): Promise<number> => {
    await pause(seconds * share * 1000, over);
    // A run that is too short for this stretch has not shown it to be flat.
    return over.aborted || seconds <= 0 ? NaN : (await heaps(cluster)).reduce((sum, heap) => sum + heap);
  };
  const baseline = { name: `${Math.round((seconds * 2) / 3)} s earlier`, value: await after(1 / 3) };
  return figure({
    name: `Soak: live heap ${name}`,
    unit: "MB",
    value: await after(2 / 3),
    baseline,
    target: FLAT,
  });
}

/** Half way through, each node in turn gets SIGTERM and is replaced. */
async function conduct(cluster: LocalCluster, seconds: number, over: AbortSignal): Promise<Figure[]> {
  await pause(rampUpFor(seconds) * 1000, over);
  const end = performance.now() + seconds * 1000;
  const before = await stretch(cluster, "before the restart", seconds / 2, over);
  let unclean = 0;
  for (const [at, node] of [...cluster.nodes].entries()) {
    await node.ask("logHeapAtExit");
    if ((await cluster.replace(at, "SIGTERM")) !== 0) unclean++;
  }
  // The last reading is taken while every bot still plays.
  const after = await stretch(cluster, "after the restart", (end - performance.now()) / 1000 - 5, over);
  return [
    figure({ name: "Soak: unclean exits", unit: "", value: unclean, target: { atMost: 0 } }),
    before,
    after,
  ];
}

function figuresOf(report: LoadReport, log: LogLine[]): Figure[] {
  const { server, pause: paused } = report;
  const logged = (message: string): number => log.filter(({ msg }) => msg === message).length;
  const rows: [name: string, value: number | null | undefined, unit?: string, target?: Figure["target"]][] = [
    ["bots that joined", report.joined, "", { atLeast: report.bots }],
    ["joins", report.joins],
    ["battles opened", logged("battle opened")],
    ["reconnects", report.reconnects, "", { atLeast: 1 }],
    ["battles resumed", logged("battle resumed"), "", { atLeast: Math.max(1, logged("battle handed over")) }],
    ["failures", report.failed, "", { atMost: 0 }],
    ["warnings and errors logged", log.filter(isWarning).length, "", { atMost: 0 }],
    ["checks of sync", report.desyncChecks, "", { atLeast: 1 }],
    ["desyncs", report.desyncs, "", { atMost: 0 }],
    ["pause in the restart, median", paused.p50, "ms"],
    ["pause in the restart, longest", paused.max, "ms", { atMost: 1000 }],
    ["late ticks", server?.lateTicksPercent, "%", { atMost: 1 }],
    ["CPU of the nodes", server?.cores, "cores"],
    ["the bots' thread", report.generator.busyPercent, "% busy"],
    ["drift of resident memory, worst process", server?.memoryDriftPercent, "%", { atMost: 10 }],
  ];
  return rows.map(([name, value, unit = "", target]) =>
    figure({ name: `Soak: ${name}`, unit, value: value ?? NaN, target }),
  );
}

/** Mixed modes with churn on a cluster, through a rolling restart. Failures and the nodes' warnings go to standard error. */
export function soak({ rooms, minutes, shedLoad }: BenchOptions): Promise<Figure[]> {
  const run = async (cluster: LocalCluster): Promise<Figure[]> => {
    const script = await mixOf(rooms);
    const play = (seconds: number): Promise<LoadReport> =>
      runLoad(script, {
        url: cluster.url,
        token: cluster.token,
        rampUp: `${rampUpFor(minutes * 60)}s`,
        duration: `${seconds}s`,
        onProgress: (moment) => showProgress(progressLine(moment)),
      });

    // Code is loaded and compiled on first use, which is no leak.
    await play(Math.min(60, minutes * 6));
    const warm = { name: "after the warm-up", value: Math.min(...(await emptyHeaps(cluster))) };
    const loggedBefore = cluster.processes.map(({ log }) => log.length);

    const over = new AbortController();
    const [report, conducted] = await Promise.all([
      play(minutes * 60).finally(() => over.abort()),
      conduct(cluster, minutes * 60, over.signal),
    ]);
    const logs = cluster.processes.map((node, at) => linesOf(node).slice(loggedBefore[at]));
    const atExit = logs.slice(0, NODES).map((log) => log.find((line) => line.heapAtExit)?.heapAtExit ?? NaN);
    const emptied = [...atExit.map(megabytes), ...(await emptyHeaps(cluster))].map((value, at) =>
      figure({
        name: `Soak: heap of process ${at + 1}, emptied`,
        unit: "MB",
        value,
        baseline: warm,
        target: FLAT,
      }),
    );

    showProgress("");
    const log = logs.flat();
    const warnings = log.filter(isWarning);
    for (const line of [...report.examples, ...warnings.map((warning) => JSON.stringify(warning))])
      console.error(line);
    return [...figuresOf(report, log), ...conducted, ...emptied];
  };
  return withCluster(NODES, run, shedLoad ? [] : ["--no-shed-load"]);
}
