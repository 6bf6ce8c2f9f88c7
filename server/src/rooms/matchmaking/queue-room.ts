import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import { ClientState, matchMaker, type Client, type IRoomCache } from "@colyseus/core";
import { CLOSE_CODES, type QueueMessages } from "../../../../shared/wire/index.ts";
import type { EncounterConfig } from "../../engine/index.ts";
import { checkChoices, type BattleListing, type QueueRequest, type RoomTicket } from "./admission.ts";
import { Line, teamsOf, type Group, type Waiter } from "./line.ts";
import { lineups, type Entry } from "./lineups.ts";
import { GuardedRoom } from "../guarded-room.ts";
import { playerOf, type Identity } from "../host.ts";
import type { HostedBattle, RoomNode } from "../node.ts";
import { answerClaim, type ClaimAnswer } from "./placement.ts";
import { Refusal } from "../refusal.ts";

const RETRY_MS = 1000;

/** However fast players come, the line is searched no more often than this. */
const SEARCH_EVERY_MS = 100;
/** A join costs its node a few milliseconds, so many matches formed at once would hold up its ticks. */
const MS_PER_PLAYER = 15;

/** A group as it was when a search began. */
interface Candidate extends Entry {
  members: Waiter[];
}

/**
 * Gathers the players of one encounter, alone or in parties, and opens a battle for each full set of
 * like ratings. A player is in one queue or match at a time, on whichever nodes.
 */
export abstract class QueueRoom extends GuardedRoom<{ metadata: { encounter: string } }> {
  protected abstract readonly node: RoomNode;
  private readonly line = new Line();
  /** Each player's one connection, from before it is in the line. */
  private readonly connections = new Map<string, Client>();
  private forming = false;
  /** Something has changed since the search that is under way began. */
  private stale = false;

  override onCreate({ encounter }: RoomTicket): void {
    this.guard(this.node.host);
    this.metadata = { encounter };
    this.clock.setInterval(() => {
      this.dismissMatched();
      this.advance();
    }, RETRY_MS);
  }

  /** A queue has room for everyone who is not in too many rooms. It is shared, so it counts against no address. */
  claim(request: QueueRequest): ClaimAnswer {
    return answerClaim(() => {
      this.line.sizeFor(request);
      if (request.party !== undefined && this.encounter) checkChoices(this.encounter, request);
      this.node.attendance.check({ identity: request.identity }, this.roomId);
    });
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
    const wish: QueueRequest = { ...request, identity };
    // The party outlives their earlier connection, even if that is its only member.
    if (wish.party !== undefined) wish.partySize = this.line.sizeFor(wish);
    this.withdraw(identity.id);
    this.connections.set(identity.id, client);
    this.node.attendance.enter({ identity }, this.roomId);
    const rating =
      identity.rating ?? (await this.node.host.keeper.rating(identity.id, this.metadata.encounter));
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
    this.tellParty(this.line.add(client, { identity, address: request?.address }, rating, wish));
    this.announce(client);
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
    const group = this.line.remove(client);
    if (!group) return;
    this.tellParty(group);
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

  private tellParty({ code, size, members }: Group): void {
    if (code === undefined) return;
    const players = members.map(({ attendee }) => attendee.identity.name);
    const party: QueueMessages["party"] = { code, encounter: this.metadata.encounter, size, players };
    for (const { client } of members) client.send("party", party);
  }

  /** Only a newcomer and the first match's worth of players are told, so a crowd costs no more than a few. */
  private announce(newcomer?: Client): void {
    const { waiters } = this.line;
    const needed = this.encounter?.seats.length ?? Infinity;
    const told = new Set<Client>();
    for (const client of waiters.keys()) if (told.add(client).size === needed) break;
    if (newcomer) told.add(newcomer);
    for (const client of told)
      client.send("waiting", { players: waiters.size, needed } satisfies QueueMessages["waiting"]);
  }

  /** A reload may change it; if it removes it, the queue never fills. */
  private get encounter(): EncounterConfig | undefined {
    return this.node.host.pack().pack.encounters.get(this.metadata.encounter);
  }

  /** One that has not acknowledged its join has not been sent its match yet. */
  private dismissMatched(): void {
    for (const client of this.clients.filter((other) => !this.line.waiters.has(other))) {
      if (client.state === ClientState.JOINED) this.kickClient(client.sessionId, CLOSE_CODES.matched);
    }
  }

  private advance(): void {
    this.stale = true;
    if (!this.forming) void this.keepForming();
  }

  private async keepForming(): Promise<void> {
    this.forming = true;
    while (this.stale) {
      this.stale = false;
      let rest = SEARCH_EVERY_MS;
      await this.formMatches().catch((err: unknown) => {
        this.log?.warn({ err }, "no battle could be opened for a match; the players keep their places");
        rest = RETRY_MS;
      });
      await sleep(rest, undefined, { ref: false });
    }
    this.forming = false;
  }

  private async formMatches(): Promise<void> {
    const { encounter } = this;
    if (!encounter) return;
    const teams = teamsOf(encounter);
    const candidates = this.line.complete.map((group) => this.candidate(group));
    for (const lineup of lineups(
      candidates.filter((one) => this.mayPlay(one)),
      [...teams.values()],
    )) {
      if (lineup?.flat().every((one) => this.mayPlay(one))) await this.formMatch(lineup, [...teams.keys()]);
      // The node's battles get their ticks in between.
      await breathe();
    }
  }

  private candidate({ size, members }: Group): Candidate {
    const { ratingWindow, ratingWidening } = this.limits;
    const waited = (performance.now() - members.at(-1)!.since) / 1000;
    const rating = members.reduce((sum, member) => sum + member.rating / size, 0);
    return { size, members: [...members], rating, window: ratingWindow + ratingWidening * waited };
  }

  /** Those whose address has all the rooms that it may have keep their places, and hold nobody up. */
  private mayPlay({ members }: Candidate): boolean {
    return members.every(
      ({ client, attendee }) =>
        this.line.waiters.has(client) && this.node.attendance.addressHasSpace(attendee),
    );
  }

  private async formMatch(lineup: Candidate[][], teams: number[]): Promise<void> {
    const players = lineup.flatMap((side, at) =>
      side.flatMap(({ members }) => members.map((member) => ({ ...member, team: teams[at]! }))),
    );
    const invited = players.map(({ attendee, team }) => ({ ...attendee, team }));
    const ticket: RoomTicket = { encounter: this.metadata.encounter, invited, rated: true };
    const { roomId, processId } = await matchMaker.createRoom(this.node.battleRoomName(), ticket);
    if (!players.every(({ client }) => this.line.waiters.has(client))) {
      // One has left meanwhile, and the rest keep their places.
      this.stale = true;
      await matchMaker.remoteRoomCall<HostedBattle>(roomId, "end", []);
      return;
    }
    for (const { client } of players) {
      this.line.remove(client);
      this.sendTo(roomId, client);
    }
    this.announce();
    // It rests only for its own node's share, so a cluster forms matches that many times faster.
    if (processId === matchMaker.processId)
      await sleep(players.length * MS_PER_PLAYER, undefined, { ref: false });
  }
}
