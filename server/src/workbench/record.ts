import { type Replay, ReplayPlayer } from "../replay/index.ts";
import { commandText, summaryText, totalsText } from "../replay/text.ts";

/** A long battle has more than a page should hold. */
const MOST_COMMANDS = 5000;

/** All that a replay says without being played: its roster, result, totals and commands. */
export function recordText(replay: Replay): string {
  const lines: string[] = [];
  for (const command of ReplayPlayer.commands(replay)) {
    if (lines.push(commandText(command, replay.header.tickRate)) === MOST_COMMANDS) break;
  }
  const rest = replay.commands - lines.length;
  if (rest > 0) lines.push(`${rest} more follow; fray replay --commands lists them all.`);
  const totals = replay.result && totalsText(replay.result.totals);
  return [summaryText(replay), totals, lines.join("\n")].filter(Boolean).join("\n\n");
}
