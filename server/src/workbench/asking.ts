import type { LineReply } from "../../../shared/workbench.ts";
import { execute } from "../console/execute.ts";
import { Battle } from "../engine/index.ts";

/** Answers a console line about a battle that must not change. Null if the line is no question. */
export function askAbout(battle: Battle, line: string): LineReply | null {
  // Even a formula can roll dice, so the line runs on a copy.
  const copy = Battle.restore(battle.pack, battle.snapshot(), { explain: true });
  copy.lastHit = battle.lastHit;
  const { code, output, failed, command } = execute(copy, line);
  return command && output === undefined && !command.check ? null : { code, output, failed };
}
