import type { Battle } from "../battle.ts";
import type { OwnedItem } from "../gear/items.ts";
import { Random } from "../support/random.ts";
import { tookPart } from "./part.ts";
import { runScript } from "./script.ts";

export interface Outcome {
  /** The winning team, if any. */
  readonly winner: number | null;
  /** `victory` with no winner: the last of every team fell together, or a script called it a draw. */
  readonly reason: "victory" | "timeout" | "ended" | "runaway";
  readonly tick: number;
  /** For a `runaway`: what did too much, in words for its players and the log. */
  readonly cause?: string;
}

export interface Reward {
  readonly player: string;
  readonly won: boolean;
  readonly loot: OwnedItem[];
}

/** Ends a battle that has been decided. */
export function checkOutcome(battle: Battle): void {
  const { encounter } = battle;
  const timed = encounter !== null && !encounter.endless;
  if (!battle.verdict && timed && encounter.victory === "lastStanding") battle.verdict = lastStanding(battle);
  const late = !battle.verdict && timed && battle.tick >= encounter.timeLimit;
  if (late) runScript(battle, "onTimeLimit");
  if (battle.verdict) battle.end(battle.verdict.winner, "victory");
  else if (late) battle.end(null, "timeout");
}

/** Null while two teams stand. Neutrals, props and summons that someone owns keep no team in the fight. */
function lastStanding({ units }: Battle): Battle["verdict"] {
  let winner: number | null = null;
  for (const { alive, seat, summoner, homeTeam, template } of units) {
    if (homeTeam === winner || !(alive || (seat !== null && seat.respawnAt !== null))) continue;
    if (summoner !== null || homeTeam === 0 || template.prop) continue;
    if (winner !== null) return null;
    winner = homeTeam;
  }
  return { winner };
}

/**
 * What each seat's player gets; a winner who had no real part gets no loot. Each seat has its own stream, so one
 * player's loot does not depend on another's.
 */
export function rollRewards({ outcome, encounter, seats, seed, pack }: Battle): Reward[] {
  const { min, max } = pack.settings.gear.quality;
  return seats.flatMap((seat) => {
    const { player, team, index } = seat;
    if (player === null || !outcome) return [];
    const won = team === outcome.winner;
    const random = new Random(seed, `loot ${index}`);
    const { rolls = 0, table = [] } = (won && tookPart(seat) && encounter?.loot) || {};
    const loot = Array.from({ length: rolls }).flatMap(() => {
      const item = random.weighted(table, ({ weight }) => weight)?.item;
      return item
        ? [{ item: item.id, quality: Math.round((min + random.next() * (max - min)) * 1000) / 1000 }]
        : [];
    });
    return [{ player, won, loot }];
  });
}
