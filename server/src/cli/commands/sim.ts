import { writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError } from "commander";
import type { Loot } from "../../../../shared/profile.ts";
import { balancePage, balanceText, simulate } from "../../balance/index.ts";
import { BUILT_IN_PACK } from "../../paths.ts";
import { type OutputOptions, prepareOutputs, printResult, showProgress } from "../output.ts";
import { wholeNumber } from "../whole-number.ts";

interface Options extends OutputOptions {
  pack?: string;
  compare?: string;
  runs: number;
  seed: number;
  workers: number;
  maxSeconds: number;
  gear?: Loot[];
  html?: string;
}

function parseGear(text: string): Loot[] {
  return text.split(",").map((entry) => {
    const [, item, quality = "1"] = /^([^=]+)(?:=(\d+(?:\.\d+)?))?$/.exec(entry.trim()) ?? [];
    if (item === undefined) throw new InvalidArgumentError("Write it as sword,helm=1.2.");
    return { item, quality: Number(quality) };
  });
}

export function configure(command: Command): void {
  command
    .argument("<encounter>", "the encounter's id")
    .option("--pack <pack>", "the pack's folder or file (default: the built-in pack)")
    .option("--compare <pack>", "also play this pack on the same seeds, and show what changed")
    .option("--runs <n>", "how many battles", wholeNumber(1, 1_000_000), 200)
    .option("--seed <n>", "what the battles' seeds are made from", wholeNumber(), 1)
    .option(
      "--workers <n>",
      "how many threads; the result is the same for any",
      wholeNumber(1, 256),
      availableParallelism(),
    )
    .option("--max-seconds <n>", "stop a battle that has not ended by then", wholeNumber(1, 86_400), 1800)
    .option(
      "--gear <items>",
      "what the players' seats wear, as sword,helm=1.2 (quality 1 unless given)",
      parseGear,
    )
    .option("--html <file>", "also write a report with charts")
    .action(run);
}

async function run(encounter: string, options: Options): Promise<void> {
  const { pack = BUILT_IN_PACK, compare, runs, seed, workers, maxSeconds, gear = [], html } = options;
  await prepareOutputs(html);
  const onProgress = (done: number, total: number): void => showProgress(`${done} of ${total} battles`);
  const plan = { encounter, runs, seed, maxSeconds, gear };
  const simulation = await simulate({ ...plan, pack, compare, workers, onProgress }).finally(() =>
    showProgress(""),
  );
  if (html) await writeFile(html, balancePage(simulation));

  const { first, compared } = simulation;
  const compareData = compared && { pack: compared.pack, ...compared.balance, change: compared.change };
  const data = { encounter, seed, pack, team: first.team, ...first.balance, compare: compareData };
  printResult(options, data, () => balanceText(simulation) + (html ? `\nThe report is in ${html}.` : ""));
}
