import type { ResultCode } from "../../../shared/codes.ts";
import type { Battle, CommandResult } from "../engine/index.ts";
import { type ConsoleCommand, ConsoleError, type Driver } from "./command.ts";
import { lastResults } from "./memory.ts";
import { commandNamed } from "./registry.ts";
import { bind, LONGEST_LINE, splitWords, withoutComment } from "./words.ts";

export interface LineResult {
  code: ResultCode;
  output?: string;
  /** The line has a mistake, or is a check that does not hold. */
  failed: boolean;
  /** Missing for a blank line, a comment and a mistake. */
  command?: ConsoleCommand;
}

function run(battle: Battle, written: string, driver?: Driver): LineResult {
  if (written.length > LONGEST_LINE)
    throw new ConsoleError(`a line may have at most ${LONGEST_LINE} characters`);
  // Text copied from a web page has no-break spaces, and Chinese keyboards type wide ones.
  const line = withoutComment(written.normalize().replace(/[\u00A0\u3000]/g, " "));
  const [first, ...words] = splitWords(line);
  if (!first) return { code: "ok", failed: false };
  const command = commandNamed(battle.pack, first.option ?? first.text);
  const { values, extras } = bind(command, line, words, battle);
  const over = battle.outcome !== null && !command.afterEnd && !command.check;
  const answer = over
    ? "ended"
    : command.run(values, battle, {
        extras,
        driver() {
          if (driver) return driver;
          throw new ConsoleError(
            `this battle runs by itself, so ${command.name} works only in scenarios and fray console`,
          );
        },
      });
  // The line may have had its driver start another battle, or restore this one.
  const current = driver?.battle ?? battle;
  current.settle();
  // Where time passes only on request, any number of lines may share a tick.
  if (driver) current.budget.renew();
  const {
    code = "ok",
    output,
    failed = false,
  } = typeof answer === "string" ? { code: answer } : (answer ?? {});
  if (!command.check) lastResults.set(current, code);
  return { code, output, failed, command };
}

/** Runs one line, with everything that it causes. */
export function execute(battle: Battle, line: string, driver?: Driver): LineResult {
  try {
    return run(battle, line, driver);
  } catch (error) {
    if (!(error instanceof ConsoleError)) throw error;
    return { code: "unknown", output: error.message, failed: true };
  }
}

/** The `console` option of a `Battle`. A mistake answers `unknown`, with its cause as the output. */
export function runLine(battle: Battle, line: string): CommandResult {
  const { code, output } = execute(battle, line);
  return output === undefined ? { code } : { code, output };
}
