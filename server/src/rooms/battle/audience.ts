import { ClientState, type Client } from "@colyseus/core";
import type { FollowCode, TotalsMessage } from "../../../../shared/wire/index.ts";
import type { Seat } from "../../engine/index.ts";
import type { Settlement } from "../../store/index.ts";
import { playerOf } from "../host.ts";
import type { Roster } from "../seats/roster.ts";
import type { Checksums } from "../sync/checksums.ts";
import type { StateSerializer } from "../sync/serializer.ts";
import type { LiveBattle } from "./live-battle.ts";
import { RewardNotices } from "./rewards.ts";

/** Following another seat costs a whole view, so a spectator may do it only this often. */
const FOLLOW_GAP_MS = 200;

interface Stage {
  readonly clients: Client[];
  readonly live: LiveBattle;
  readonly checksums: Checksums;
  readonly sequel: string;
}

/** All that a battle's clients are told: its patches, each seat's secrets, and the rewards. */
export class Audience {
  readonly serializer: StateSerializer;
  private readonly room: Stage;
  private readonly roster: Roster;
  /** Joins that wait for the state to show their seat. */
  private readonly joins: (() => void)[] = [];
  private readonly followedAt = new WeakMap<object, number>();
  private readonly counting = new WeakSet<Client>();
  /** The ticks since the last patch was made. */
  private waited = 0;
  private rewards: RewardNotices | undefined;

  constructor(room: Stage, roster: Roster, serializer: StateSerializer) {
    this.room = room;
    this.roster = roster;
    this.serializer = serializer;
  }

  /** Whether a client has not had its first state yet. */
  get joining(): boolean {
    return this.room.clients.some((client) => client.state !== ClientState.JOINED);
  }

  /** Call it on every tick. Makes the next patch, if one is due or is wanted `now`. */
  prepare(now = false): void {
    const { projection } = this.room.live;
    const { phase, paused } = projection.state;
    const atOnce = now || phase !== "running" || paused === true;
    if (++this.waited < projection.every && !atOnce) return;
    this.waited = 0;
    projection.flush(atOnce);
  }

  publish(): void {
    if (this.waited > 0) return;
    this.serializer.applyPatches();
    this.room.checksums.answer(this.room.live.projection, this.serializer);
    this.dismissJoins();
  }

  showNow(): void {
    this.prepare(true);

    this.publish();
  }

  /** Resolves after the next patch, or when there will be none. */
  nextPatch(): Promise<void> {
    return new Promise((resolve) => this.joins.push(resolve));
  }

  dismissJoins(): void {
    while (this.joins.length > 0) this.joins.shift()!();
  }

  welcome(client: Client): void {
    this.tellReward(client);
  }

  follow(client: Client, index: number): FollowCode {
    const viewer = this.serializer.viewerOf(client);
    const seat = this.room.live.battle.seats[index];
    if (!viewer || viewer.seat) return "seated";
    if (!seat) return "absent";
    if (performance.now() - (this.followedAt.get(viewer) ?? -Infinity) < FOLLOW_GAP_MS) return "tooFast";
    this.followedAt.set(viewer, performance.now());
    viewer.followed = seat;
    return "ok";
  }

  totals(client: Client): TotalsMessage {
    const { projection, totals } = this.room.live;
    this.counting.add(client);
    return projection.totalsFor(this.serializer.viewerOf(client), totals.ofSeats());
  }

  announce(settlement: Settlement): void {
    // The room may close before they could ask again.
    for (const client of this.room.clients)
      if (this.counting.has(client)) client.send("totals", this.totals(client));
    this.rewards = new RewardNotices(settlement, () => {
      for (const client of this.room.clients) this.tellReward(client);
    });
  }

  close(): void {
    this.rewards?.close();
    this.room.live.projection.dispose();
  }

  private tellReward(client: Client): void {
    const seat = this.seatOf(client);
    if (seat) this.rewards?.tell(client, playerOf(client), seat, this.room.sequel);
  }

  private seatOf(client: Client): Seat | undefined {
    const member = this.roster.get(playerOf(client));
    return member?.seated ? this.room.live.battle.seats[member.place!.seat] : undefined;
  }
}
