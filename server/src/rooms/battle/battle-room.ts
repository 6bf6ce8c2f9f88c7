import { randomUUID } from "node:crypto";
import type { AuthContext, Client } from "@colyseus/core";
import {
  BattleState,
  CLOSE_CODES,
  type CommandReply,
  DEFAULT_ENCOUNTER,
} from "../../../../shared/wire/index.ts";
import { within, type Settlement, type Tenant } from "../../store/index.ts";
import { GuardedRoom } from "../guarded-room.ts";
import type { Identity } from "../host.ts";
import { disownListing } from "../internals.ts";
import {
  classIn,
  identify,
  type BattleListing,
  type PlaceRequest,
  type RoomTicket,
} from "../matchmaking/admission.ts";
import type { Idleness } from "../matchmaking/idleness.ts";
import { answerClaim, type ClaimAnswer } from "../matchmaking/placement.ts";
import { requestFor } from "../matchmaking/reserved.ts";
import { newCode } from "../matchmaking/room-code.ts";
import type { Arrival } from "../moving/adoption.ts";
import { RECORD_FORMAT, type RoomRecord } from "../moving/record.ts";
import type { HostedBattle, RoomNode } from "../node.ts";
import { moving, Refusal } from "../refusal.ts";
import { Roster } from "../seats/roster.ts";
import { Seating } from "../seats/seating.ts";
import { Checksums } from "../sync/checksums.ts";
import { encodedCatalog } from "../sync/encoded-catalog.ts";
import { StateSerializer } from "../sync/serializer.ts";
import { admitBattle, linkFounding, type LinkedFounding } from "./admit.ts";
import { Audience } from "./audience.ts";
import { Course } from "./course.ts";
import { listingFor } from "./listing.ts";
import { LiveBattle } from "./live-battle.ts";
import { checkEntry, Match, type MatchAnswer, type MatchOrder } from "./match.ts";
import { listen } from "./messages.ts";
import { pace } from "./pace.ts";
import { Studio } from "./studio.ts";
import { WaitingRoom } from "./waiting-room.ts";

/** How long a battle that is moving waits for its room to be unlisted, before another node may list it. */
const UNLIST_MS = 1000;

type BattleRoomOptions = { state: BattleState; metadata: BattleListing };

/** Connects Colyseus to one battle's course, seats and audience. It decides no rule of the battle. */
export abstract class BattleRoom extends GuardedRoom<BattleRoomOptions> implements HostedBattle, Tenant {
  protected abstract readonly node: RoomNode;
  live!: LiveBattle;
  waiting!: WaitingRoom;
  resumed = false;
  /** The key of its rematch, which only its players are told. */
  sequel: string = randomUUID();
  readonly checksums = new Checksums();
  private ticket!: RoomTicket;
  private course!: Course;
  private roster!: Roster;
  private seating!: Seating;
  audience!: Audience;
  private match: Match | undefined;
  private studio: Studio | undefined;
  private stopTicking: (() => void) | undefined;
  /** Resolves once the battle's end has been shown. */
  private shown: Promise<void> | undefined;
  /** Another connection is taking over one that still looks open. */
  private takingOver = false;

  override onCreate(ticket: RoomTicket): void | Promise<void> {
    if (ticket.founding === undefined) return this.begin(ticket);
    return linkFounding(this.node, ticket).then((founding) => this.begin(ticket, founding));
  }

  private begin(ticket: RoomTicket, founding?: LinkedFounding): void | Promise<void> {
    const { host, arrivals } = this.node;
    const arrival = arrivals.get(ticket.arrival ?? "");
    this.roomId = arrival?.roomId ?? (ticket.private ? newCode() : this.roomId);
    this.guard(host);
    try {
      this.open(
        { ...ticket, encounter: ticket.encounter ?? DEFAULT_ENCOUNTER, founding: undefined },
        arrival,
        founding,
      );
    } catch (error) {
      if (!arrival) this.live?.recording.close();
      if (!(error instanceof Refusal)) this.log?.error({ err: error }, "battle could not be opened");
      // Admission counts the refusals that pass back through it.
      else if (!ticket.request?.matched && !ticket.rematch) host.metrics.refused(error.reason);
      throw error instanceof Refusal ? error : new Refusal("unavailable", "the battle could not be opened");
    }
    this.node.battles.add(this);
    const { course, audience, live } = this;
    const inbox = this.batchMessages();
    const advance = (): void => course.advance();
    const prepare = (): void => {
      if (course.phase !== "settling") audience.prepare();
    };
    const publish = (): void => {
      if (course.phase !== "settling") audience.publish();
      this.waiting.publish();
    };
    this.stopTicking = pace(live.battle, this.node, {
      read: () => inbox.flush(),
      advance: () => course.protect(advance),
      prepare: () => course.protect(prepare),
      publish: () => course.protect(publish),
      stop: (runaway) => course.protect(() => live.apply({ type: "end", runaway })),
    });
    this.studio = host.hooks && new Studio(host, this, this.roster);
    if (founding) return this.match!.found(founding);
  }

  /** Assigning the state makes Colyseus set a serializer of its own; this puts ours there instead. */
  override setSerializer(): void {
    super.setSerializer(this.audience.serializer);
  }

  get over(): boolean {
    return this.course.over;
  }

  get underWay(): boolean {
    return this.course.phase !== "returning";
  }

  get expectsSomeone(): boolean {
    return this.roster.expectsSomeone || this.audience.joining;
  }

  get idleness(): Idleness {
    return { ...this.course.idleness, rooms: this.roster.leastRooms };
  }

  /** This node may have lost the battle, or is letting go of it. */
  private get inDoubt(): boolean {
    return this.course.phase === "leaving" || !this.node.host.keeper.lease.sure;
  }

  /** Matchmaking calls this, from any node, to hold a place. */
  claim(request: PlaceRequest): ClaimAnswer {
    return answerClaim(() => {
      const returning = this.roster.get(request.identity.id)?.seated === true;
      if (this.inDoubt || this.course.phase === "gone") throw moving();
      if (this.over && (request.matched || !returning)) throw new Refusal("ended", "this battle is over");
      if (request.matched && !returning && this.node.host.draining()) {
        throw new Refusal("draining", "this node takes no new players");
      }
      this.roster.claim(request);
    });
  }

  /** Colyseus asks this only of a seat that was reserved for nobody in particular. */
  override onAuth(_client: Client, _options: unknown, context: AuthContext): Promise<Identity> {
    return identify(this.node.host, context.token, context);
  }

  override async onJoin(client: Client, options: RoomTicket): Promise<void> {
    const { request, unclaimed } = requestFor(client.auth, options);
    client.auth = request.identity;
    const message = unclaimed ? this.claim(request) : null;
    if (message !== null) throw Refusal.from({ message });
    const { id } = request.identity;
    const known = request.spectate || (this.roster.get(id)?.seated && !this.waiting.reseats(request));
    const kit = known ? { loadout: [] } : await this.node.host.keeper.kit(id, this.live.loaded);
    const usualClass = request.matched ? request.usualClass : classIn(this.live.battle.encounter!, kit);
    if (this.stopTicking) {
      const how = !known && this.waiting.reseats(request) ? "reseat" : "join";
      this.course.protect(() => this.seating[how](client, { ...request, usualClass }, kit.loadout));
      this.audience.serializer.open(client);
      this.course.arrived(request.spectate ? "spectator" : known ? "player" : "newcomer");
      if (this.resumed && this.seating.away.length === 0) this.autoDispose = !this.match;
      await this.live.recording.secure();
    }
    if (this.stopTicking) await this.audience.nextPatch();
    if (!this.stopTicking) throw this.shown ? new Refusal("ended", "this battle is over") : moving();
    this.audience.welcome(client);
    this.studio?.joined(id);
  }

  override checkReconnectionToken(token: string): string {
    this.takingOver = true;
    try {
      return super.checkReconnectionToken(token);
    } finally {
      this.takingOver = false;
    }
  }

  override onDrop(client: Client, code?: number): void {
    this.audience.serializer.hangUp(client);
    const atFault = !this.takingOver && this.misbehaved(client, code);
    this.course.protect(() => this.seating.drop(client, atFault ? 0 : this.limits.reconnectSeconds));
  }

  override async onReconnect(client: Client): Promise<void> {
    this.course.protect(() => this.seating.reconnect(client));
    // The state that it is about to be sent may not be the battle's.
    if (this.stopTicking && (this.inDoubt || this.course.phase === "settling"))
      await this.audience.nextPatch();
    this.audience.welcome(client);
  }

  override onLeave(client: Client, code?: number): void {
    this.audience.serializer.close(client);
    this.course.protect(() => this.seating.leave(client, code));
    if (this.course.phase !== "gone") this.studio?.sweep();
  }

  override async onDispose(): Promise<void> {
    await this.shown;
  }

  protected override onClose(): void {
    if (!this.node.battles.delete(this)) return;
    const moved = this.course.phase === "gone" && !this.shown;
    void this.end(this.course.phase === "returning" ? "nobody came back after the battle was resumed" : "");
    this.halt();
    // Until its result is safe, the battle must stay where another node would find it.
    if (!moved) void this.shown?.then(() => this.live.recording.close());
    this.audience.close();
    this.roster.close();
    this.studio?.closed();
  }

  /** Ends the battle now, if it still runs. Resolves once its result is safe. */
  async end(cause = ""): Promise<void> {
    if (!this.over && !this.live.battle.outcome) this.state.cause = cause;
    this.course.protect(() => this.course.conclude());
    await this.shown;
  }

  async move(crashed: boolean): Promise<boolean> {
    const { recording, log, battle } = this.live;
    if (this.match?.founding) await this.match.founding;
    if (!(await this.course.leave(async () => (await this.course.protect(() => recording.save())) ?? false)))
      return false;
    this.halt();
    await within(this.node.host.reachable() ? UNLIST_MS : 0, this.disconnect(CLOSE_CODES.moved));
    const stored = await recording.release(crashed);
    log.info({ tick: battle.tick, stored }, "battle handed over");
    return true;
  }

  evict(): void {
    this.live.log.warn({ tick: this.live.battle.tick }, "another node has this battle now");
    this.course.phase = "gone";
    disownListing(this);
    this.close(CLOSE_CODES.moved);
  }

  async catalogText(): Promise<string> {
    return (await encodedCatalog(this.live.loaded)).json.toString();
  }

  describe(): string {
    const { encounter, invited, lobby, rated, rematch, match } = this.ticket;
    return JSON.stringify({
      format: RECORD_FORMAT,
      ticket: { encounter, invited, lobby, rated, rematch, match, private: this.ticket.private },
      sequel: this.sequel,
      custom: this.state.custom,
      roster: this.roster.save(),
      startsIn: this.course.startsIn,
      playedAt: this.live.playedAt,
    } satisfies RoomRecord);
  }

  command(by: "player" | "staff", run: () => CommandReply): CommandReply {
    const { phase } = this.course;
    if (this.over) return { code: "ended" };
    if (this.inDoubt || (by === "player" && phase !== "running")) return { code: "cannotAct" };
    return this.course.protect(run) ?? { code: "ended" };
  }

  /**
   * Removes a player or a spectator for good: their client is closed, and they get no place here again. Gives
   * whether they had a place or were expected, after a short wait for the store. Rejects while the battle is between nodes.
   */
  async remove(player: string): Promise<boolean> {
    if (this.inDoubt || this.course.phase === "gone") throw moving();
    const known = this.roster.get(player) !== undefined || this.roster.holders.includes(player);
    this.course.protect(() => this.seating.remove(player));
    await this.course.protect(() => this.live.recording.save());
    return known;
  }

  /** A backend's calls come here, from any node. Rejects while the battle is between nodes. */
  async obey(order: MatchOrder): Promise<MatchAnswer> {
    if (this.inDoubt || this.course.phase === "gone") throw moving();
    return this.match!.obey(order);
  }

  private open(ticket: RoomTicket, arrival: Arrival | undefined, founding?: LinkedFounding): void {
    const { host, attendance } = this.node;
    const { roomId, limits } = this;
    const { invited, request, match } = ticket;
    const state = new BattleState();
    const start = arrival ?? { recorder: admitBattle(this.node, roomId, ticket, founding) };
    const live = new LiveBattle(host, start, this, state, this.log!);
    const serializer = new StateSerializer(live.projection, (bytes) => host.metrics.sent(bytes));
    const changed = (): void => this.relist();
    this.ticket = ticket;
    this.live = live;
    this.log = live.log;
    const check = match && ((asked: PlaceRequest): void => checkEntry(match, live, asked));
    this.roster = new Roster({ roomId, battle: live.battle, invited, attendance, limits, check, changed });
    this.seating = new Seating(this, this.roster, live, limits.reconnectsPerMinute);
    this.course = new Course({
      live,
      ticket,
      limits,
      roster: this.roster,
      seating: this.seating,
      metrics: host.metrics,
      record: arrival?.record,
      concluded: (settlement) => this.conclude(settlement),
      failed: () => this.close(CLOSE_CODES.failed),
    });
    this.waiting = new WaitingRoom(this, ticket, this.roster, this.course);
    this.audience = new Audience(this, this.roster, serializer);
    state.code = ticket.private ? roomId : "";
    this.state = state;
    listen(this);
    this.node.talk.listen(this, this.roster);
    this.match = match && new Match(this, match, this.roster, this.course);
    if (arrival) this.resume(arrival);
    this.relist();
    if (request) this.roster.claim(request);
    if (!arrival)
      this.log.info(
        { encounter: ticket.encounter, match: match?.id, pack: live.loaded.hash },
        "battle opened",
      );
  }

  private resume({ record, claim }: Arrival): void {
    const after = claim.crashed ? "crash" : "handover";
    this.resumed = true;
    this.sequel = record.sequel;
    if (record.custom) this.state.custom = record.custom;
    this.roster.restore(record.roster);
    // Everyone has as long to come back as after a drop.
    this.autoDispose = false;
    const giveUp = (): void => {
      if (this.course.phase === "returning" && this.clients.length === 0 && !this.match)
        return this.close(CLOSE_CODES.ended);
      this.course.stopWaiting("returning");
      this.course.protect(() => this.seating.goOnWithout(true));
      this.autoDispose = !this.match;
    };
    this.clock.setTimeout(giveUp, Math.max(this.limits.reconnectSeconds, this.limits.reserveSeconds) * 1000);
    this.node.host.metrics.resumed(after);
    this.live.log.info({ after, epoch: claim.epoch, tick: this.live.battle.tick }, "battle resumed");
  }

  private conclude(settlement: Settlement | null): void {
    const { course, audience } = this;
    this.roster.release();
    this.relist();
    if (settlement) this.studio?.settled(settlement);
    this.shown = Promise.resolve(settlement?.safe).then(() => {
      if (course.phase !== "settling") return;
      course.phase = "ended";
      if (!this.stopTicking) return;
      if (!this.inDoubt) course.protect(() => audience.showNow());
      if (settlement) audience.announce(settlement);
      this.clock.setTimeout(
        () => this.close(CLOSE_CODES.ended),
        settlement ? this.limits.lingerSeconds * 1000 : 0,
      );
    });
  }

  private halt(): void {
    this.stopTicking?.();
    this.stopTicking = undefined;
    this.audience.dismissJoins();
  }

  private close(code: number): void {
    this.halt();
    this.disconnect(code).catch((err: unknown) => this.log?.warn({ err }, "the room did not close cleanly"));
  }

  relist(): void {
    const listing = listingFor(this.ticket, this.live, this.roster, this.over);
    if (this.node.arrivals.has(this.live.id)) Object.assign(listing, { arriving: true, open: false });
    this.setMetadata(listing).catch((err: unknown) => this.log?.warn({ err }, "the room's listing is stale"));
  }
}
