import type { Command } from "commander";
import { loadPack } from "../../content/index.ts";
import { type Advantage, frameData, type MoveFrames, unknownName } from "../../engine/index.ts";
import { textTable } from "../../report/index.ts";
import { type OutputOptions, printResult } from "../output.ts";

export function configure(command: Command): void {
  command
    .argument("<id>", "an action graph's id")
    .option("--pack <path>", "the pack (default: the built-in one)")
    .action(async (id: string, options: OutputOptions & { pack?: string }) => {
      const { pack } = await loadPack(options.pack);
      const graph = pack.graphs.get(id);
      if (!graph) throw new Error(unknownName("graph", id, pack.graphs.ids()));
      const moves = frameData(graph);
      const { tickRate } = pack.settings;
      printResult(options, { graph: id, tickRate, moves }, () =>
        moves.length === 0 ? `No clip of ${id} has a hit.` : describeMoves(moves, tickRate),
      );
    });
}

function describeMoves(moves: readonly MoveFrames[], tickRate: number): string {
  const table = textTable(
    ["Move", "Startup", "Active", "Recovery", "On hit", "On block"],
    moves.map(({ move, startup, active, recovery, onHit, onBlock }) => [
      move,
      ...[startup, active, recovery].map((ticks) => ticks ?? "varies"),
      ...[onHit, onBlock].map(describeAdvantage),
    ]),
  );
  return `${table}\n\nTicks, at ${tickRate} a second. Advantage runs from contact on the first active tick to contact on the last.`;
}

function describeAdvantage(advantage: Advantage | null): string {
  if (!advantage) return "";
  const signed = (ticks: number): string => (ticks > 0 ? `+${ticks}` : String(ticks));
  return [...new Set([advantage.first, advantage.last])].map(signed).join(" to ");
}
