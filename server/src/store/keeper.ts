import type { Loot } from "../../../shared/profile.ts";
import type { LoadedPack } from "../content/index.ts";
import type { Command, CommandResult } from "../engine/index.ts";
import type { Recorder } from "../replay/recorder.ts";
import type { Standing } from "./battle-write.ts";
import type { Claim } from "./custody.ts";
import type { Lease } from "./lease.ts";
import type { MatchRow } from "./matches.ts";
import type { StoreThread } from "./thread.ts";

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
  /** True once the rewards are committed, however long the store is down. False if the node stops first, or has lost the battle. */
  saved: Promise<boolean>;
}

/** The room that a battle runs in, as its recording sees it. */
export interface Tenant {
  readonly roomId: string;
  /** False while a resumed battle waits for its players, and so cannot show that it is harmless. */
  readonly underWay: boolean;
  /** All that it needs to open again, beside the battle, as JSON. */
  describe(): string;
  /** Another node has the battle now. */
  evict(): void;
}

export interface RecordOptions {
  /** With one, the battle can outlive this process. */
  tenant?: Tenant;
  /** For a battle that was resumed. */
  claim?: Claim;
  /** Until `played`, the battle's end would leave no record. */
  unplayed?: boolean;
}

/** A live battle's journal. Drive the battle through it, so that nothing goes unrecorded. */
export interface Recording {
  /** Records a command, then applies it to the battle. */
  apply(command: Command): CommandResult;
  /** Steps the battle, and now and then notes its hash. */
  step(): void;
  /** Writes what has changed now instead of on the timer. */
  checkpoint(): void;
  /** The same, and says whether it was committed in time. */
  flush(): Promise<boolean>;
  /** Stores it for the first time, as a backend's match. False if another battle has that id; then it writes no more. */
  found(match: MatchRow): Promise<boolean>;
  played(): void;
  /** What the tenant describes has changed. */
  changed(): void;
  /** It has its result. */
  readonly finished: boolean;
  /** It was under way in so many crashes that it may be their cause. */
  readonly suspect: boolean;
  /** Resolves once the store has the battle at all, or after a short wait. Until then a crash would lose it whole. */
  secure(): Promise<unknown>;
  /** Stores a snapshot, and says whether that was committed in time. */
  save(): Promise<boolean>;
  /** Stops recording, for any node to take the battle up. `crashed` counts that against it. */
  release(crashed: boolean): Promise<boolean>;
  /** Its room has closed. */
  close(): void;
  /** Ends the journal and grants the rewards. Pass what it threw, if it did, and who played, if it is rated. Later calls change nothing. */
  finish(error?: unknown, standings?: Standing[], cause?: string): Settlement;
}

/** All that a room needs from the store. */
export interface Keeper {
  /**
   * A player's class and worn items, without what has left the pack. Never rejects or waits long: while
   * the store is down it gives the last kit that this node saw, or an empty one.
   */
  kit(player: string, loaded: LoadedPack): Promise<Kit>;
  /** A player's rating in an encounter. Never rejects or waits long: while the store is down it is a newcomer's. */
  rating(player: string, encounter: string): Promise<number>;
  record(recorder: Recorder, options?: RecordOptions): Recording;
  renew(): void;
  readonly lease: Lease;
  readonly thread: StoreThread;
}
