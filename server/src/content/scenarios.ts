import { Session } from "../console/index.ts";
import { Shadow } from "../console/shadow.ts";
import { unknownName } from "../engine/index.ts";
import type { LoadedPack } from "./load.ts";
import { describeCrash, type Place } from "./problems.ts";

/** Its place is the line that failed, or else where the scenario starts. */
export interface ScenarioResult extends Place {
  name: string;
  passed: boolean;
  /** The line that failed, and why. */
  message?: string;
  /** What `show`, `why` and the like printed, and what the battle logged as a problem. */
  output: string[];
}

/** YAML joins the lines of any text that does not start with `|`. */
const FOLDED = /^[^#"']*\S\s+expect\s/;
const FOLDED_CURE =
  "\nseveral commands share this line; write | after the scenario's name to keep lines apart";

/**
 * Runs one scenario on a fresh battle, up to its first failure. With `restores`, it also fails if saving and
 * restoring the battle on the way changes anything. Only a plug-in can bring that about.
 */
export function runScenario(
  { pack, scripts, plugins }: LoadedPack,
  name: string,
  restores = plugins.length > 0,
): ScenarioResult {
  const script = pack.scenarios.get(name)?.script;
  if (script === undefined) throw new Error(unknownName("scenario", name, pack.scenarios.ids()));
  const { file, line: start, cell, body } = scripts.get(name)?.([]) ?? { file: "pack", line: 1 };
  const output: string[] = [];
  const result = (line: number, message?: string): ScenarioResult => {
    return { name, passed: message === undefined, file, line, cell, message, output };
  };
  const logged = new Set<string>();
  const session = new Session(pack, {
    onBattle(battle) {
      battle.watch({
        problem({ place, message }) {
          const text = `${place}: ${message}`;
          if (!logged.has(text)) output.push(text);
          logged.add(text);
        },
      });
    },
  });

  const shadow = restores ? new Shadow(pack) : null;
  let checks = 0;
  for (const [index, text] of script.split(/\r\n?|\n/).entries()) {
    const fail = (cause: string): ScenarioResult => {
      const where = body === undefined ? ` (line ${index + 1} of the script)` : "";
      return result(body === undefined ? start : body + index, `${text.trim()}${where}\n${cause}`);
    };
    try {
      const reply = session.run(text);
      if (reply.failed) return fail(`${reply.output ?? reply.code}${FOLDED.test(text) ? FOLDED_CURE : ""}`);
      const drift = reply.command && shadow?.follow(text, session.battle);
      if (drift) return fail(drift);
      if (reply.command?.check) checks++;
      else if (reply.output) output.push(reply.output);
    } catch (error) {
      return fail(describeCrash(error));
    }
  }
  return result(start, checks > 0 ? undefined : "this scenario has no expect, so it proves nothing");
}

export function runScenarios(loaded: LoadedPack): ScenarioResult[] {
  return loaded.pack.scenarios.list.map(({ id }) => runScenario(loaded, id));
}
