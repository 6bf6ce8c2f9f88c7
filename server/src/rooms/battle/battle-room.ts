import type { Client } from "@colyseus/core";
import { z } from "zod";
import {
  BattleState,
  CLIENT_MESSAGES,
  CLOSE_CODES,
  type CommandReply,
} from "../../../../shared/wire/index.ts";
import { castMessage, consoleMessage, echoMessage, inputMessage } from "../../../../shared/wire/messages.ts";
import { tookPart } from "../../engine/encounters/part.ts";
import type { EncounterConfig, Seat } from "../../engine/index.ts";
import {
  classIn,
  encounterIn,
  type BattleListing,
  type PlaceRequest,
  type RoomTicket,
} from "../matchmaking/admission.ts";
import { Checksums } from "../sync/checksums.ts";
import { encodedCatalog } from "../sync/encoded-catalog.ts";
import { GuardedRoom } from "../guarded-room.ts";
import { playerOf } from "../host.ts";
import type { Idleness } from "../matchmaking/idleness.ts";
import { LiveBattle } from "./live-battle.ts";
import { consoleOf } from "./live-console.ts";
import type { HostedBattle, RoomNode } from "../node.ts";
import { pace } from "./pace.ts";
import { answerClaim, type ClaimAnswer } from "../matchmaking/placement.ts";
import { Refusal } from "../refusal.ts";
import { RewardNotices } from "./rewards.ts";
import { newCode } from "../matchmaking/room-code.ts";
import { Roster } from "../seats/roster.ts";
import { Seating } from "../seats/seating.ts";
import { StateSerializer } from "../sync/serializer.ts";

/** A catalog costs far more to send than to ask for. */
const CATALOGS_PER_CONNECTION = 3;

type BattleRoomOptions = { state: BattleState; metadata: BattleListing };

/** Passes intent in and state out, once per tick. It decides no rule of the battle. */
export abstract class BattleRoom extends GuardedRoom<BattleRoomOptions> implements HostedBattle {
  protected abstract readonly node: RoomNode;
  /** The battle has ended or failed, and its journal is closed. */
  over = false;
  live!: LiveBattle;
  private encounter!: EncounterConfig;
  private ticket!: RoomTicket;
  private roster!: Roster;
  private seating!: Seating;
  private serializer!: StateSerializer;
  private rewards: RewardNotices | undefined;
  private stopTicking: (() => void) | undefined;
  /** A match starts at this `performance.now()`, or when it is full; null once the battle runs. */
  private startsBy: number | null = Infinity;
  private failed = false;
  /** When it opened, began or last got a new player, as `performance.now()`. */
  private wantedAt = performance.now();
  /** Joins that wait for the state to show their seat. */
  private readonly arrivals: (() => void)[] = [];
  private readonly checksums = new Checksums();
  /** Another connection is taking over one that still looks open. */
  private takingOver = false;

  override onCreate(ticket: RoomTicket): void {
    const { host } = this.node;
    if (ticket.private) this.roomId = newCode();
    this.guard(host);
    try {
      this.open(ticket);
    } catch (error) {
      // Admission counts the refusals that pass back through it.
      if (error instanceof Refusal && !ticket.request?.matched) host.metrics?.refused?.(error.reason);
      throw error instanceof Refusal ? error : this.unexpected(error);
    }
    this.node.battles.add(this);
    const inbox = this.batchMessages();
    this.stopTicking = pace(this.live.battle, this.node, {
      advance: () => {
        inbox.flush();
        this.protect(this.advance);
      },
      publish: () => this.protect(this.publish),
      stop: (runaway) => this.protect(() => this.live.apply({ type: "end", runaway })),
    });
  }

  /** Assigning the state makes Colyseus set a serializer of its own; this puts ours there instead. */
  override setSerializer(): void {
    super.setSerializer(this.serializer);
  }

  get idleness(): Idleness {
    const { playedAt, battle } = this.live;
    const played = playedAt !== null;
    return {
      seconds: played
        ? (battle.tick - playedAt) / this.state.tickRate
        : (performance.now() - this.wantedAt) / 1000,
      played,
      owes: !this.encounter.endless && battle.seats.some((seat) => seat.player !== null && tookPart(seat)),
      lobby:
        !this.ticket.invited &&
        this.startsBy !== null &&
        this.startsBy !== Infinity &&
        this.encounter.access === "queue",
      rooms: this.roster.leastRooms,
    };
  }

  /** Matchmaking calls this, from any node, to hold a place. */
  claim(request: PlaceRequest): ClaimAnswer {
    return answerClaim(() => {
      const returning = this.roster.get(request.identity.id)?.seated === true;
      if (this.over && (request.matched || !returning)) throw new Refusal("ended", "this battle is over");
      if (request.matched && !returning && this.node.host.draining?.()) {
        throw new Refusal("draining", "this node takes no new players");
      }
      this.roster.claim(request);
    });
  }

  override async onJoin(client: Client, { request }: RoomTicket): Promise<void> {
    if (!client.auth || !request) throw new Refusal("unauthorized", "a seat needs a token");
    const known = request.spectate || this.roster.get(request.identity.id)?.seated;
    const kit = known
      ? { loadout: [] }
      : await this.node.host.keeper.kit(request.identity.id, this.live.loaded);
    const usualClass = request.matched ? request.usualClass : classIn(this.encounter, kit);
    if (this.stopTicking)
      this.protect(() => this.seating.join(client, { ...request, usualClass }, kit.loadout));
    if (!known) this.wantedAt = performance.now();
    this.gather();
    if (this.stopTicking) await new Promise<void>((resolve) => this.arrivals.push(resolve));
    if (!this.stopTicking) throw new Refusal("ended", "this battle is over");
    this.welcome(client);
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
    const atFault = !this.takingOver && this.misbehaved(client, code);
    this.protect(() => this.seating.drop(client, atFault ? 0 : this.limits.reconnectSeconds));
  }

  override onReconnect(client: Client): void {
    this.protect(() => this.seating.reconnect(client));
    this.welcome(client);
  }

  override onLeave(client: Client, code?: number): void {
    this.protect(() => this.seating.leave(client, code));
  }

  override async onDispose(): Promise<void> {
    await this.rewards?.safe;
  }

  protected override onClose(): void {
    if (!this.node.battles.delete(this)) return;
    void this.end();
    this.halt();
    this.rewards?.close();
    this.roster.close();
    this.live.projection.dispose();
  }

  /** Ends the battle now, if it still runs. Resolves once its result is safe. */
  async end(cause = ""): Promise<void> {
    if (!this.over && !this.live.battle.outcome) this.state.cause = cause;
    this.protect(() => this.conclude());
    await this.rewards?.safe;
  }

  private open(ticket: RoomTicket): void {
    const { host, attendance } = this.node;
    // Colyseus makes a room if the one that matchmaking chose has just closed, but not for a spectator.
    if (ticket.request?.spectate && ticket.request.matched)
      throw new Refusal("notFound", "that battle has closed");
    const loaded = host.pack();
    const encounter = encounterIn(loaded.pack, ticket.encounter);
    if (ticket.request) attendance.check(ticket.request, this.roomId);
    this.node.makeSpace(encounter.access === "queue" && !ticket.invited);
    const state = new BattleState();
    this.encounter = encounter;
    this.ticket = ticket;
    this.live = new LiveBattle(host, loaded, encounter.id, state, this.log!);
    this.log = this.live.log;
    state.phase = "waiting";
    state.code = ticket.private ? this.roomId : "";
    const sent = (bytes: number): void => host.metrics?.sent?.(bytes);
    this.serializer = new StateSerializer(state, this.live.projection.changedViews, sent);
    this.state = state;

    const { roomId, limits } = this;
    const changed = (): void => this.relist();
    this.roster = new Roster({
      roomId,
      battle: this.live.battle,
      invited: ticket.invited,
      attendance,
      limits,
      changed,
    });
    this.seating = new Seating(this, this.roster, this.live, limits.reconnectsPerMinute);
    this.listen();
    this.relist();
    if (ticket.request) this.roster.claim(ticket.request);
    this.log.info({ encounter: encounter.id, pack: loaded.hash }, "battle opened");
  }

  private listen(): void {
    const { live } = this;
    this.accept(CLIENT_MESSAGES.input, inputMessage, (client, input) => live.input(playerOf(client), input));
    this.accept(CLIENT_MESSAGES.cast, castMessage, (client, { view, ...aim }) => {
      if (this.startsBy !== null) return { code: "cannotAct" } satisfies CommandReply;
      return this.command(() => live.cast(playerOf(client), aim, view));
    });
    const runConsole = consoleOf(live, (run) => this.command(run));
    this.accept(CLIENT_MESSAGES.console, consoleMessage, runConsole);
    this.accept(CLIENT_MESSAGES.echo, echoMessage, (client, number) => live.echoed(playerOf(client), number));
    this.accept(CLIENT_MESSAGES.start, z.unknown(), (client) => {
      const seated = this.roster.get(playerOf(client))?.seated;
      if (seated && !this.ticket.invited && this.startsBy !== null) this.startsBy = 0;
    });
    this.accept(CLIENT_MESSAGES.checksum, z.unknown(), (client) => this.checksums.ask(client));
    const catalogsSent = new WeakMap<Client, number>();
    this.accept(CLIENT_MESSAGES.catalog, z.unknown(), (client, _message, context) => {
      const sent = catalogsSent.get(client) ?? 0;
      catalogsSent.set(client, sent + 1);
      const { id } = context;
      if (id === undefined || sent >= CATALOGS_PER_CONNECTION) return context.reject("rateLimited");
      void encodedCatalog(live.loaded).then(({ reply }) => this.sendLarge(client, reply(id)));
      // Colyseus would encode whatever this resolved with, and answer a second time.
      return new Promise(() => {});
    });
  }

  private command(run: () => CommandReply): CommandReply {
    return (!this.over && this.protect(run)) || { code: "ended" };
  }

  private welcome(client: Client): void {
    this.showSecrets(client);
    this.tellReward(client);
  }

  private tellReward(client: Client): void {
    const seat = this.seatOf(client);
    if (seat) this.rewards?.tell(client, playerOf(client), seat);
  }

  private seatOf(client: Client): Seat | undefined {
    const member = this.roster.get(playerOf(client));
    return member?.seated ? this.live.battle.seats[member.place!.seat] : undefined;
  }

  /** The first to arrive starts the battle, or the wait for the rest of a match. */
  private gather(): void {
    if (this.startsBy !== Infinity) return;
    const { gatherSeconds, reserveSeconds } = this.limits;
    const wait = this.ticket.invited ? reserveSeconds : this.encounter.access === "queue" ? gatherSeconds : 0;
    this.startsBy = performance.now() + wait * 1000;
  }

  private showSecrets(client: Client): void {
    const seat = this.seatOf(client);
    client.view = seat && this.live.projection.viewOf(seat.index);
  }

  private readonly advance = (): void => {
    const { live } = this;
    if (this.startsBy !== null) this.startWhenReady(this.startsBy);
    if (this.startsBy === null && !this.over) live.step();
    const { projection, battle } = live;
    if (battle.outcome?.cause) this.state.cause = battle.outcome.cause;
    projection.flush();
    if (projection.changedViews.size > 0) for (const client of this.clients) this.showSecrets(client);
    this.serializer.encode();
    projection.clearEvents();
  };

  private readonly publish = (): void => {
    const { live } = this;
    this.serializer.applyPatches(this.clients);
    this.checksums.answer(live);
    if (live.battle.outcome) this.conclude();
    while (this.arrivals.length > 0) this.arrivals.shift()!();
  };

  private startWhenReady(deadline: number): void {
    const { seats } = this.live.battle;
    const full = deadline !== Infinity && seats.every((seat) => seat.present);
    if (this.over || (!full && performance.now() < deadline)) return;
    this.startsBy = null;
    this.wantedAt = performance.now();
    this.state.phase = "running";
  }

  private conclude(error?: unknown): void {
    if (this.over) return;
    const settlement = this.live.finish(error);
    this.over = true;
    this.roster.release();
    this.relist();
    this.clock.setTimeout(
      () => this.close(CLOSE_CODES.ended),
      settlement ? this.limits.lingerSeconds * 1000 : 0,
    );
    if (!settlement) return;
    const { outcome, tick } = this.live.battle;
    const reason = error === undefined && outcome ? outcome.reason : "error";
    this.node.host.metrics?.ended?.(reason);
    this.live.log[reason === "runaway" ? "warn" : "info"](
      { reason, cause: this.state.cause || undefined, winner: outcome?.winner ?? null, tick },
      "battle ended",
    );
    this.rewards = new RewardNotices(settlement, () => {
      for (const client of this.clients) this.tellReward(client);
    });
  }

  /** Runs engine code. If it throws, its state cannot be trusted: this battle ends, and no other. */
  private protect<Result>(run: () => Result): Result | undefined {
    if (this.failed) return undefined;
    try {
      return run();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      this.failed = true;
      this.live.log.error({ err: error, tick: this.live.battle.tick }, "battle failed");
      this.halt();
      this.close(CLOSE_CODES.failed);
      try {
        this.conclude(error ?? new Error("nothing was thrown"));
      } catch (second) {
        this.over = true;
        this.live.log.error({ err: second }, "the failed battle could not be recorded");
      }
      return undefined;
    }
  }

  private halt(): void {
    this.stopTicking?.();
    this.stopTicking = undefined;
    for (const release of this.arrivals.splice(0)) release();
  }

  private close(code: number): void {
    this.disconnect(code).catch((err: unknown) => this.log?.warn({ err }, "the room did not close cleanly"));
  }

  private relist(): void {
    const listing: BattleListing = {
      encounter: this.encounter.id,
      battle: this.live.id,
      private: this.ticket.private === true,
      match: this.ticket.invited !== undefined,
      open: !this.over && !this.ticket.private && !this.ticket.invited && this.roster.freeSeats > 0,
      players: this.over ? [] : this.roster.holders,
    };
    this.setMetadata(listing).catch((err: unknown) => this.log?.warn({ err }, "the room's listing is stale"));
  }

  private unexpected(error: unknown): Refusal {
    this.log?.error({ err: error }, "battle could not be opened");
    return new Refusal("unavailable", "the battle could not be opened");
  }
}
