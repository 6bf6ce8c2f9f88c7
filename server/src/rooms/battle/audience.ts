import { ClientState, type Client } from "@colyseus/core";
import type { Seat } from "../../engine/index.ts";
import type { Settlement } from "../../store/index.ts";
import { playerOf } from "../host.ts";
import type { Roster } from "../seats/roster.ts";
import type { Checksums } from "../sync/checksums.ts";
import type { StateSerializer } from "../sync/serializer.ts";
import type { LiveBattle } from "./live-battle.ts";
import { RewardNotices } from "./rewards.ts";

interface Stage {
  readonly clients: Client[];
  readonly live: LiveBattle;
  readonly checksums: Checksums;
}

/** All that a battle's clients are told: its patches, each seat's secrets, and the rewards. */
export class Audience {
  readonly serializer: StateSerializer;
  private readonly room: Stage;
  private readonly roster: Roster;
  /** Joins that wait for the state to show their seat. */
  private readonly joins: (() => void)[] = [];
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

  /** Makes the next patch. */
  prepare(): void {
    const { projection } = this.room.live;
    projection.flush();
    if (projection.changedViews.size > 0) for (const client of this.room.clients) this.showSecrets(client);
    this.serializer.encode(projection.changedViews);
    projection.clearEvents();
  }

  publish(): void {
    const { clients, checksums, live } = this.room;
    this.serializer.applyPatches(clients);
    checksums.answer(live);
    this.dismissJoins();
  }

  showNow(): void {
    this.prepare();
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
    this.showSecrets(client);
    this.tellReward(client);
  }

  announce(settlement: Settlement): void {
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
    if (seat) this.rewards?.tell(client, playerOf(client), seat);
  }

  private showSecrets(client: Client): void {
    const seat = this.seatOf(client);
    client.view = seat && this.room.live.projection.viewOf(seat.index);
  }

  private seatOf(client: Client): Seat | undefined {
    const member = this.roster.get(playerOf(client));
    return member?.seated ? this.room.live.battle.seats[member.place!.seat] : undefined;
  }
}
