import { createInterface } from "node:readline";
import type { Command } from "commander";
import { complete, type LineResult, SCENARIO_SEED, Session, trainingLines } from "../../console/index.ts";
import { narrator } from "../../console/narrator.ts";
import { formatProblem, loadPack } from "../../content/index.ts";
import { describeCrash } from "../../content/problems.ts";
import { builtInPackNote, type OutputOptions, printResult } from "../output.ts";
import { wholeNumber } from "../whole-number.ts";

interface Options extends OutputOptions {
  seed: number;
  empty?: boolean;
}

interface Exchange extends Omit<LineResult, "command"> {
  line: string;
  /** What happened in the battle because of it. */
  log: string[];
}

/** A long wait in a raid logs thousands of lines. */
const LONGEST_LOG = 200;

function describe({ log, code, output, failed }: Exchange): string {
  const answer = output ?? (code === "ok" && log.length > 0 ? [] : code);
  return [...log, ...[answer].flat().map((text) => (failed ? `failed: ${text}` : text))].join("\n");
}

async function openConsole(path: string | undefined, options: Options): Promise<void> {
  const { pack, warnings, folder } = await loadPack(path);
  for (const warning of warnings) process.stderr.write(`${formatProblem(warning, folder)}\n`);
  let log: string[] = [];
  let unlogged = 0;
  const note = (text: string): void => void (log.length < LONGEST_LOG ? log.push(text) : unlogged++);
  const session = new Session(pack, {
    seed: options.seed,
    onBattle: (battle) => battle.watch(narrator(battle, note)),
  });
  const run = (line: string): Exchange => {
    [log, unlogged] = [[], 0];
    try {
      const { code, output, failed } = session.run(line);
      return {
        line,
        code,
        output,
        failed,
        log: unlogged > 0 ? [...log, `and ${unlogged} more events`] : log,
      };
    } catch (error) {
      // The battle stopped halfway through a change, so there is no going on.
      throw new Error(`${line}\n${describeCrash(error)}`, { cause: error });
    }
  };

  const interactive = process.stdin.isTTY && !options.json;
  const setUp = options.empty ? [] : trainingLines(pack);
  const refused = setUp.map(run).find(({ failed }) => failed);
  if (refused) throw new Error(`${refused.line}: ${refused.output}`);
  const prompt = createInterface({
    input: process.stdin,
    output: interactive ? process.stdout : undefined,
    completer(line: string): [string[], string] {
      const { from, options: found } = complete(session.battle, line);
      return [found, line.slice(from)];
    },
  });
  if (interactive) {
    console.log(
      [
        ...builtInPackNote("console", path),
        ...setUp.map((line) => `> ${line}`),
        "Type help for the commands. Tab completes; Ctrl-D leaves.",
      ].join("\n"),
    );
    prompt.prompt();
  }

  const exchanges: Exchange[] = [];
  try {
    for await (const line of prompt) {
      if (["exit", "quit"].includes(line.trim())) break;
      if (!/^\s*(#|$)/.test(line)) {
        const exchange = run(line);
        if (options.json) exchanges.push(exchange);
        else console.log(describe(exchange));
        // A slip at the prompt is not a failure, but one in a piped script is.
        if (exchange.failed && !interactive) process.exitCode = 1;
      }
      if (interactive) prompt.prompt();
    }
  } finally {
    prompt.close();
  }
  if (options.json)
    printResult(options, { ok: !exchanges.some(({ failed }) => failed), lines: exchanges }, () => "");
}

export function configure(command: Command): void {
  command
    .argument("[pack]", "a pack's folder or file (default: the built-in pack)")
    .option("--seed <n>", "the battle's seed", wholeNumber(0, 0xffffffff), SCENARIO_SEED)
    .option("--empty", "start without the caster and the dummy")
    .action(openConsole);
}
