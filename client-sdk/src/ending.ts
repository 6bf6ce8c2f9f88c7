import type { HistoryEntry } from "../../shared/profile.ts";
import type { BattleState, RewardMessage } from "../../shared/wire/index.ts";
import { FrayError } from "./errors.ts";
import type { Notice } from "./mirror.ts";
import type { Loot, Outcome, Seat } from "./types.ts";

/** Why there is no way back into a battle that the player's history knows the end of. */
export class EndedMeanwhile extends FrayError {
  readonly entry: HistoryEntry;

  constructor(entry: HistoryEntry) {
    super("ended", "The battle ended while the player was away");
    this.entry = entry;
  }
}

/** How a battle ended: as its room tells it, or as the player's history does once the room has gone. */
export class Ending {
  outcome: Outcome | null = null;
  loot: Loot | null = null;
  missed: HistoryEntry | null = null;

  read(state: BattleState, seat: Seat | null): Notice[] {
    if (state.phase !== "ended" || this.outcome) return [];
    const winner = state.winner < 0 ? null : state.winner;
    this.outcome = { winner, reason: state.outcome as Outcome["reason"], won: seat && seat.team === winner };
    if (state.cause) this.outcome.cause = state.cause;
    return [["ended", this.outcome]];
  }

  reward({ status, loot }: Pick<RewardMessage, "status" | "loot">): Notice[] {
    const pending = status === "pending";
    return this.loot?.pending === pending ? [] : [["loot", (this.loot = { pending, items: loot })]];
  }

  /** Takes what it lacks from the error that closed the battle. */
  close(error: FrayError | null): Notice[] {
    if (!(error instanceof EndedMeanwhile)) return [];
    const { winner, reason, won, loot } = error.entry;
    const rewarded = this.reward({ status: "committed", loot });
    if (this.outcome) return rewarded;
    this.missed = error.entry;
    this.outcome =
      reason === "error" || reason === "interrupted"
        ? { winner, won, reason: "ended", cause: "the server lost the battle" }
        : { winner, won, reason };
    return [["ended", this.outcome], ...rewarded];
  }
}
