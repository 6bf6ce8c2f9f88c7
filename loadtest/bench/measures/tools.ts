import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { loadPack } from "../../../server/src/content/index.ts";
import { BUILT_IN_PACK, siblingModule } from "../../../server/src/paths.ts";
import { alternate, type BenchOptions, figure, type Figure, median } from "../figure.ts";
import { buffsCsv, buffsYaml, recordRaid, scenariosYaml } from "../generated.ts";
import { startFray } from "../live/contenders.ts";

interface Cost {
  seconds: number;
  megabytes: number;
}

/** What it is, the small size, and how to get a run of any size ready in an empty folder. */
type Job = [
  name: string,
  few: number,
  prepare: (size: number, folder: string) => Promise<() => Promise<Cost>>,
];

async function fray(...args: string[]): Promise<Cost> {
  const cli = fileURLToPath(siblingModule(import.meta.url, "../../../server/src/cli/main"));
  const probe = siblingModule(import.meta.url, "../live/last-words").href;
  const child = spawn(process.execPath, [...process.execArgv, "--import", probe, cli, ...args], {
    stdio: ["ignore", "ignore", "inherit", "pipe"],
  });
  const [said, [code]] = await Promise.all([text(child.stdio[3] as Readable), once(child, "exit")]);
  if (code !== 0) throw new Error(`fray ${args.join(" ")} failed`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(said) as NodeJS.ResourceUsage;
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 };
}

async function untilListening(pack: string): Promise<Cost> {
  const { server, stop } = await startFray([pack]);
  const cost = {
    seconds: (await server.ask("cpuMs")) / 1000,
    megabytes: (await server.ask("peakResident")) / 1e6,
  };
  await stop();
  return cost;
}

function onFile(command: string, name: string, make: (size: number) => string | Uint8Array): Job[2] {
  return async (size, folder) => {
    await writeFile(join(folder, name), make(size));
    return () => fray(command, join(folder, name));
  };
}

function sim(encounter: string): Job[2] {
  return async (runs) => () => fray("sim", encounter, "--runs", String(runs), "--workers", "1");
}

const loaded = await loadPack();

const JOBS: Job[] = [
  ["fray check, YAML buffs", 5000, onFile("check", "buffs.yaml", buffsYaml)],
  ["fray check, CSV buffs", 5000, onFile("check", "buffs.csv", buffsCsv)],
  [
    "fray serve until it listens, more buffs",
    5000,
    async (size, folder) => {
      await cp(BUILT_IN_PACK, folder, { recursive: true });
      await writeFile(join(folder, "made.yaml"), buffsYaml(size));
      return () => untilListening(folder);
    },
  ],
  ["fray test, scenarios", 500, onFile("test", "scenarios.yaml", scenariosYaml)],
  ["fray sim dragon-lair, runs", 8, sim("dragon-lair")],
  ["fray sim duel, runs", 40, sim("duel")],
  ["fray replay, minutes", 1, onFile("replay", "raid.replay", (minutes) => recordRaid(loaded, 17, minutes))],
];

function figuresOf(name: string, costs: Cost[], beside?: [name: string, costs: Cost[]]): Figure[] {
  return (["seconds", "megabytes"] as const).map((of) => {
    const typical = (all: Cost[]): number => median(all.map((cost) => cost[of]));
    return figure({
      ...(of === "seconds" ? { name, unit: "s of CPU" } : { name: "The same: peak memory", unit: "MB" }),
      value: typical(costs),
      baseline: beside && { name: beside[0], value: typical(beside[1]) },
    });
  });
}

/** Each command in a process of its own, with the built-in pack, and with a generated input of two sizes. */
export async function tools({ rounds }: BenchOptions): Promise<Figure[]> {
  const [help, check, serve] = await alternate(rounds, [
    () => fray("--help"),
    () => fray("check"),
    () => untilListening(BUILT_IN_PACK),
  ]);
  const figures = [
    ...figuresOf("fray --help", help!),
    ...figuresOf("fray check", check!),
    ...figuresOf("fray serve until it listens", serve!),
  ];
  const root = await mkdtemp(join(tmpdir(), "fray-bench-"));
  try {
    for (const [name, few, prepare] of JOBS) {
      const ready = async (size: number): Promise<() => Promise<Cost>> =>
        prepare(size, await mkdtemp(join(root, "input-")));
      const [small, large] = await alternate(rounds, [await ready(few), await ready(10 * few)]);
      figures.push(...figuresOf(`${name}: ${10 * few}`, large!, [`with ${few}`, small!]));
    }
  } finally {
    await rm(root, { recursive: true });
  }
  return figures;
}
