import { ClientState, matchMaker, type Client, type IRoomCache } from "@colyseus/core";
import { CLOSE_CODES, type QueueMessages } from "../../../../shared/wire/index.ts";
import type { BattleListing, PlaceRequest, RoomTicket } from "./admission.ts";
import type { Attendee } from "./attendance.ts";
import { GuardedRoom } from "../guarded-room.ts";
import { playerOf, type Identity } from "../host.ts";
import type { HostedBattle, RoomNode } from "../node.ts";
import { answerClaim, type ClaimAnswer } from "./placement.ts";
import { Refusal } from "../refusal.ts";

const RETRY_MS = 1000;

interface Waiter {
  client: Client;
  attendee: Attendee;
}

/**
 * Gathers the players of one encounter, first come first served, and opens a battle for each full set. A player
 * is in one queue or match at a time, on whichever nodes.
 */
export abstract class QueueRoom extends GuardedRoom<{ metadata: { encounter: string } }> {
  protected abstract readonly node: RoomNode;
  private line: Waiter[] = [];
  /** Each player's one connection, from before it is in the line. */
  private readonly connections = new Map<string, Client>();
  private forming = false;

  override onCreate({ encounter }: RoomTicket): void {
    this.guard(this.node.host);
    this.metadata = { encounter };
    this.clock.setInterval(() => {
      this.dismissMatched();
      this.advance();
    }, RETRY_MS);
  }

  /** A queue has room for everyone who is not in too many rooms. It is shared, so it counts against no address. */
  claim({ identity }: PlaceRequest): ClaimAnswer {
    return answerClaim(() => this.node.attendance.check({ identity }, this.roomId));
  }

  /** The player has queued again, here or elsewhere. */
  withdraw(player: string): void {
    const client = this.connections.get(player);
    if (!client) return;
    this.remove(client);
    this.kickClient(client.sessionId, CLOSE_CODES.replaced);
  }

  override async onJoin(client: Client, { request }: RoomTicket): Promise<void> {
    const identity = client.auth as Identity;
    this.node.attendance.check({ identity }, this.roomId);
    this.withdraw(identity.id);
    this.connections.set(identity.id, client);
    this.node.attendance.enter({ identity }, this.roomId);
    const match = await this.leaveOtherQueues(identity.id)
      .then(() => this.matchOf(identity.id))
      .catch((err: unknown) => {
        this.log?.warn({ err }, "a player's other queues and matches could not be looked up");
        throw new Refusal("unavailable", "matchmaking failed; try again");
      });
    if (this.connections.get(identity.id) !== client || client.state === ClientState.LEAVING) return;
    if (match?.metadata?.encounter === this.metadata.encounter) return this.sendTo(match.roomId, client);
    if (match)
      throw new Refusal("tooManyRooms", `this player has a match; finish or leave it (${match.roomId})`);
    this.line.push({ client, attendee: { identity, address: request?.address } });
    this.announce();
    this.advance();
  }

  override onLeave(client: Client, code?: number): void {
    this.misbehaved(client, code);
    this.remove(client);
  }

  private remove(client: Client): void {
    const player = playerOf(client);
    if (this.connections.get(player) !== client) return;
    this.connections.delete(player);
    this.node.attendance.exit(player, this.roomId);
    const place = this.line.findIndex((waiter) => waiter.client === client);
    if (place < 0) return;
    this.line.splice(place, 1);
    this.announce();
  }

  private async leaveOtherQueues(player: string): Promise<void> {
    const others = (await matchMaker.query({ name: this.roomName })).filter(
      ({ roomId }) => roomId !== this.roomId,
    );
    // A queue that does not answer has closed, or its node has died.
    await Promise.allSettled(
      others.map(({ roomId }) => matchMaker.remoteRoomCall<QueueRoom>(roomId, "withdraw", [player])),
    );
  }

  private async matchOf(player: string): Promise<IRoomCache<BattleListing> | undefined> {
    const battles: IRoomCache<BattleListing>[] = await matchMaker.query({ name: this.node.battleRoomName() });
    return battles.find(({ metadata }) => metadata?.match && metadata.players.includes(player));
  }

  private sendTo(roomId: string, client: Client): void {
    client.send("match", { roomId } satisfies QueueMessages["match"]);
  }

  /** Only the next match's worth of players is told, so a crowd costs no more than a few. */
  private announce(): void {
    const progress = { players: this.line.length, needed: this.needed } satisfies QueueMessages["waiting"];
    for (const { client } of this.line.slice(0, progress.needed)) client.send("waiting", progress);
  }

  private get needed(): number {
    // A reload may change the encounter; if it removes it, the queue never fills.
    return this.node.host.pack().pack.encounters.get(this.metadata.encounter)?.seats.length || Infinity;
  }

  /** One that has not acknowledged its join has not been sent its match yet. */
  private dismissMatched(): void {
    const waiting = new Set(this.line.map(({ client }) => client));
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
      for (let group = this.nextGroup(); group; group = this.nextGroup()) await this.formMatch(group);
    } catch (error) {
      this.log?.warn({ err: error }, "no battle could be opened for a match; the players keep their places");
    } finally {
      this.forming = false;
    }
  }

  /** Those whose address has all the rooms that it may have keep their places, and hold nobody up. */
  private nextGroup(): Waiter[] | null {
    const { needed } = this;
    const group: Waiter[] = [];
    for (const waiter of this.line) {
      if (this.node.attendance.addressHasSpace(waiter.attendee) && group.push(waiter) === needed)
        return group;
    }
    return null;
  }

  private async formMatch(group: Waiter[]): Promise<void> {
    const invited = group.map(({ attendee }) => attendee);
    const ticket: RoomTicket = { encounter: this.metadata.encounter, invited };
    const { roomId } = await matchMaker.createRoom(this.node.battleRoomName(), ticket);
    if (!group.every((waiter) => this.line.includes(waiter))) {
      // One has left meanwhile, and the rest keep their places.
      await matchMaker.remoteRoomCall<HostedBattle>(roomId, "end", []);
      return;
    }
    this.line = this.line.filter((waiter) => !group.includes(waiter));
    for (const { client } of group) this.sendTo(roomId, client);
    this.announce();
  }
}
