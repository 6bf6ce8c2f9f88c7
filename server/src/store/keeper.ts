import type { Loot } from "../../../shared/profile.ts";
import type { LoadedPack } from "../content/index.ts";
import type { Command, CommandResult } from "../engine/index.ts";
import type { BattleStart } from "../replay/recorder.ts";

export type { BattleStart };

/** What a player brings to a seat. It spreads into a `takeSeat` command. */
export interface Kit {
  class?: string;
  loadout: Loot[];
}

export interface Reward {
  player: string;
  won: boolean;
  loot: Loot[];
}

export interface Settlement {
  /** Known at once, and pending until `saved` says otherwise. */
  rewards: Reward[];
  /**
   * Resolves once the result would survive a kill: it is in the store or in the spool. Announce pending
   * loot after this. False means that neither could take it. Never rejects.
   */
  safe: Promise<boolean>;
  /** True once the rewards are committed, however long the store is down. False if the node stops first. */
  saved: Promise<boolean>;
}

/** A live battle's journal. Drive the battle through it, so that nothing goes unrecorded. */
export interface Recording {
  /** Records a command, then applies it to the battle. */
  apply(command: Command): CommandResult;
  /** Steps the battle, and now and then notes its hash. */
  step(): void;
  /** Writes what has changed now instead of on the timer. */
  checkpoint(): void;
  /** Ends the journal and grants the rewards. Pass what the battle threw, if it did. Later calls change nothing. */
  finish(error?: unknown): Settlement;
}

/** All that a room needs from the store. */
export interface Keeper {
  /**
   * A player's class and worn items, without what has left the pack. Never rejects or waits long: while
   * the store is down it gives the last kit that this node saw, or an empty one.
   */
  kit(player: string, loaded: LoadedPack): Promise<Kit>;
  record(start: BattleStart): Recording;
}
