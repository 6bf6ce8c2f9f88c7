import { ClientState, matchMaker, type Client } from "@colyseus/core";
import { CLOSE_CODES, type QueueMessages } from "../../../shared/wire/index.ts";
import type { PlaceRequest, RoomTicket } from "./admission.ts";
import { GuardedRoom } from "./guarded-room.ts";
import { playerOf, type Identity } from "./host.ts";
import type { RoomNode } from "./node.ts";
import { answerClaim, type ClaimAnswer } from "./placement.ts";

const RETRY_MS = 1000;

/** Gathers the players of one encounter, first come first served, and opens a battle for each full set. */
export abstract class QueueRoom extends GuardedRoom<{ metadata: { encounter: string } }> {
  protected abstract readonly node: RoomNode;
  private line: Client[] = [];
  private forming = false;

  override onCreate({ encounter }: RoomTicket): void {
    this.guard(this.node.host);
    this.metadata = { encounter };
    this.clock.setInterval(() => {
      this.dismissMatched();
      this.advance();
    }, RETRY_MS);
  }

  /** A queue has room for everyone who is not in too many rooms. */
  claim({ identity }: PlaceRequest): ClaimAnswer {
    return answerClaim(() => this.node.attendance.check(identity, this.roomId));
  }

  override onJoin(client: Client): void {
    this.node.attendance.enter(client.auth as Identity, this.roomId);
    const earlier = this.clients.find((other) => other !== client && playerOf(other) === playerOf(client));
    if (earlier) this.kickClient(earlier.sessionId, CLOSE_CODES.replaced);
    this.line.push(client);
    this.announce();
    this.advance();
  }

  override onLeave(client: Client, code?: number): void {
    this.misbehaved(client, code);
    if (this.line.includes(client)) {
      this.line = this.line.filter((other) => other !== client);
      this.announce();
    }
    const player = playerOf(client);
    if (!this.clients.some((other) => playerOf(other) === player))
      this.node.attendance.exit(player, this.roomId);
  }

  /** Only the next match's worth of players is told, so a crowd costs no more than a few. */
  private announce(): void {
    const progress = this.progress();
    for (const client of this.line.slice(0, progress.needed)) client.send("waiting", progress);
  }

  private progress(): QueueMessages["waiting"] {
    // A reload may change the encounter; if it removes it, the queue never fills.
    const needed =
      this.node.host.pack().pack.encounters.get(this.metadata.encounter)?.seats.length || Infinity;
    return { players: this.line.length, needed };
  }

  /** One that has not acknowledged its join has not been sent its match yet. */
  private dismissMatched(): void {
    const waiting = new Set(this.line);
    for (const client of this.clients.filter((other) => !waiting.has(other))) {
      if (client.state === ClientState.JOINED) this.kickClient(client.sessionId, CLOSE_CODES.matched);
    }
  }

  private advance(): void {
    if (!this.forming) void this.formMatches();
  }

  private async formMatches(): Promise<void> {
    this.forming = true;
    try {
      while (this.line.length >= this.progress().needed) await this.formMatch();
    } catch (error) {
      this.log?.warn({ err: error }, "no battle could be opened for a match; the players keep their places");
    } finally {
      this.forming = false;
    }
  }

  private async formMatch(): Promise<void> {
    const group = this.line.slice(0, this.progress().needed);
    const ticket: RoomTicket = { encounter: this.metadata.encounter, invited: group.map(playerOf) };
    const { roomId } = await matchMaker.createRoom(this.node.battleRoomName(), ticket);
    // If one has left meanwhile, the rest keep their places and the unused room expires.
    if (!group.every((client) => this.line.includes(client))) return;
    this.line = this.line.slice(group.length);
    for (const client of group) client.send("match", { roomId } satisfies QueueMessages["match"]);
    this.announce();
  }
}
