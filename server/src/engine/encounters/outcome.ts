import type { Battle } from "../battle.ts";
import type { OwnedItem } from "../gear/items.ts";
import { Random } from "../support/random.ts";
import { tookPart } from "./part.ts";

export interface Outcome {
  /** The winning team, if any. */
  readonly winner: number | null;
  /** `victory` with no winner: the last of every team fell together. */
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

/** Ends an encounter that has been decided. Summons that someone owns do not keep their team in the fight. */
export function checkOutcome(battle: Battle): void {
  const { encounter } = battle;
  if (!encounter || encounter.endless) return;
  let standing: number | null = null;
  for (const unit of battle.units) {
    if (!unit.alive || unit.summoner !== null || unit.homeTeam === standing) continue;
    if (standing === null) standing = unit.homeTeam;
    else return battle.tick >= encounter.timeLimit ? battle.end(null, "timeout") : undefined;
  }
  battle.end(standing, "victory");
}

/** What each seat's player gets; a winner who had no real part gets nothing, not even the win. Each seat has its own stream, so one player's loot does not depend on another's. */
export function rollRewards({ outcome, encounter, seats, seed, pack }: Battle): Reward[] {
  const { min, max } = pack.settings.gear.quality;
  return seats.flatMap((seat) => {
    const { player, team, index } = seat;
    if (player === null || !outcome) return [];
    const won = team === outcome.winner;
    if (won && !tookPart(seat)) return [];
    const random = new Random(seed, `loot ${index}`);
    const { rolls = 0, table = [] } = (won && encounter?.loot) || {};
    const loot = Array.from({ length: rolls }).flatMap(() => {
      const item = random.weighted(table, ({ weight }) => weight)?.item;
      return item
        ? [{ item: item.id, quality: Math.round((min + random.next() * (max - min)) * 1000) / 1000 }]
        : [];
    });
    return [{ player, won, loot }];
  });
}
