import { writeFile } from "node:fs/promises";
import { Option, type Command } from "commander";
import {
  htmlReport,
  junitReport,
  progressLine,
  runLoad,
  textReport,
  type LoadOptions,
} from "../../../../loadtest/src/index.ts";
import { prepareOutputs, printResult, showProgress, type OutputOptions } from "../output.ts";
import { wholeNumber } from "../whole-number.ts";

interface Options extends OutputOptions, LoadOptions {
  html?: string;
  junit?: string;
}

async function load(script: string | undefined, options: Options): Promise<void> {
  await prepareOutputs(options.html, options.junit);
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  const report = await runLoad(script ?? {}, {
    ...options,
    signal: interruption.signal,
    onProgress: (moment) => showProgress(progressLine(moment)),
  }).finally(() => showProgress(""));
  printResult(options, report, () => textReport(report));
  if (options.html) await writeFile(options.html, htmlReport(report));
  if (options.junit) await writeFile(options.junit, junitReport(report));
  if (!report.ok) process.exitCode = 1;
}

export function configure(command: Command): void {
  command
    .argument("[script]", "a YAML or TypeScript file, or one of raid, duel, churn, soak, mixed, bad-clients")
    .option("--url <url>", "the server to load (default: start one for the run)")
    .addOption(
      new Option("--token <token>", "an admin's token: lifts per-address limits, adds server figures").env(
        "FRAY_TOKEN",
      ),
    )
    .option("--pack <pack>", "the pack for the server that is started")
    .option("--encounter <id>", "what to play (default: dragon-lair)")
    .option("--rooms <n>", "how many rooms (default: 1)", wholeNumber())
    .option("--bots <n>", "bots per room (default: one for each seat)", wholeNumber())
    .option("--duration <time>", "how long to play once all have joined (default: 30s)")
    .option("--ramp-up <time>", "spread the rooms' starts over this time")
    .option("--workers <n>", "processes that play the bots (default: one for each 100 bots)", wholeNumber())
    .option("--html <file>", "also write the report as one HTML file with charts")
    .option("--junit <file>", "also write the thresholds as JUnit XML")
    .action(load);
}
