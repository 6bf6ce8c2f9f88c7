import { cpus } from "node:os";
import { Argument, Command } from "commander";
import { z } from "zod";
import { printResult, showProgress, type OutputOptions } from "../../server/src/cli/output.ts";
import { textTable } from "../../server/src/report/index.ts";
import type { BenchOptions, Figure } from "./figure.ts";

type Measure = (options: BenchOptions) => Promise<Figure[]>;

const MEASURES: Record<string, () => Promise<Measure>> = {
  tree: async () => (await import("./measures/tree.ts")).tree,
  graph: async () => (await import("./measures/graph.ts")).graph,
  scaling: async () => (await import("./measures/scaling.ts")).scaling,
  map: async () => (await import("./measures/map.ts")).map,
  crowds: async () => (await import("./measures/crowds.ts")).crowds,
  rooms: async () => (await import("./measures/rooms.ts")).rooms,
  modes: async () => (await import("./measures/modes.ts")).modes,
  interest: async () => (await import("./measures/interest.ts")).interest,
  siege: async () => (await import("./measures/siege.ts")).siege,
  snapshot: async () => (await import("./measures/snapshot.ts")).snapshot,
  durability: async () => (await import("./measures/durability.ts")).durability,
  matches: async () => (await import("./measures/matches.ts")).matches,
  memory: async () => (await import("./measures/memory.ts")).memory,
  capacity: async () => (await import("./measures/capacity.ts")).capacity,
  queue: async () => (await import("./measures/queue.ts")).queue,
  tools: async () => (await import("./measures/tools.ts")).tools,
  sdk: async () => (await import("./measures/sdk.ts")).sdk,
  seek: async () => (await import("./measures/seek.ts")).seek,
  runaway: async () => (await import("./measures/runaway.ts")).runaway,
  requests: async () => (await import("./measures/requests.ts")).requests,
  webhooks: async () => (await import("./measures/webhooks.ts")).webhooks,
  handover: async () => (await import("./measures/handover.ts")).handover,
  soak: async () => (await import("./measures/soak.ts")).soak,
};

const count = (text: string): number => z.coerce.number().int().min(1).max(1000).parse(text);
const round = (value: number): string => Number(value.toPrecision(3)).toLocaleString("en");

function row({ name, unit, value, baseline, ratio, target, met }: Figure): string[] {
  const bound = target && ("atLeast" in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`);
  return [
    name,
    `${round(value)} ${unit}`.trim(),
    baseline ? `${round(baseline.value)} ${baseline.name}` : "",
    ratio === undefined ? "" : round(ratio),
    bound ?? "",
    met === undefined ? "" : met ? "met" : "MISSED",
  ];
}

await new Command("npm run bench --")
  .description("Measures Fray beside its baselines. All of it takes over an hour, and needs two quiet cores.")
  .addArgument(new Argument("[measures...]", "all by default").choices(Object.keys(MEASURES)))
  .option("--rooms <n>", "rooms at once", count, 30)
  .option("--seconds <n>", "the length of a round", count, 8)
  .option("--rounds <n>", "alternating rounds, of which the median counts", count, 3)
  .option("--minutes <n>", "the length of the soak", count, 10)
  .option("--no-shed-load", "the soak's nodes take every battle, as when capacity is measured")
  .option("--profile <file>", "write the server's CPU profile, for Chrome's developer tools")
  .option("--json", "print one JSON object")
  .action(async (asked: string[], options: BenchOptions & OutputOptions) => {
    const figures: Figure[] = [];
    for (const name of asked.length > 0 ? asked : Object.keys(MEASURES)) {
      showProgress(`Measuring: ${name}`);
      figures.push(...(await (await MEASURES[name]!())(options)));
    }
    showProgress("");
    const machine = `Node ${process.versions.node}, ${cpus().length} ${process.arch} cores`;
    const headers = ["Measure", "Fray", "Baseline", "Ratio", "Target", ""];
    printResult(options, { machine, figures }, () => `${textTable(headers, figures.map(row))}\n\n${machine}`);
  })
  .parseAsync();
