import type { Client } from "@colyseus/core";
import type { RewardMessage } from "../../../../shared/wire/index.ts";
import type { Seat } from "../../engine/index.ts";
import type { Settlement } from "../../store/index.ts";

/** Tells players of their loot, and never sooner or more firmly than a kill of the node could undo. */
export class RewardNotices {
  private readonly settlement: Settlement;
  private status: RewardMessage["status"] | null = null;
  private changed: (() => void) | null;

  /** `changed` is the moment to `tell` everyone who is there. */
  constructor(settlement: Settlement, changed: () => void) {
    this.settlement = settlement;
    this.changed = changed;
    void settlement.safe
      .then((safe) => this.reach("pending", safe))
      .then(() => settlement.saved)
      .then((saved) => this.reach("committed", saved));
  }

  /** Lets go of the room, which the wait for a store that is down would otherwise keep in memory. */
  close(): void {
    this.changed = null;
  }

  /** A player who has earned nothing is told that too. */
  tell(client: Client, player: string, { team, unit }: Seat, rematch: string): void {
    const { outcome } = unit.battle;
    if (!outcome || this.status === null) return;
    const reward = this.settlement.rewards.find((other) => other.player === player);
    client.send("reward", {
      status: this.status,
      won: team === outcome.winner,
      loot: reward?.loot ?? [],
      rematch,
    } satisfies RewardMessage);
  }

  private reach(status: RewardMessage["status"], reached: boolean): void {
    if (!reached) return;
    this.status = status;
    this.changed?.();
  }
}
