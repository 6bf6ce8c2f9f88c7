// A backend's calls, as any node answers them.
import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import type { z } from "zod";
import { isMap } from "../../../shared/is-map.ts";
import { Turns } from "../../../shared/turns.ts";
import { type Backend, BackendError } from "../backend/api.ts";
import { checked, checkMatchInSlices, checkPlayerSize, plainBody } from "../backend/check.ts";
import * as api from "../backend/schemas.ts";
import { runInSlices } from "../content/index.ts";
import type { Founding, MatchAnswer, MatchOrder, MatchState } from "../rooms/battle/match.ts";
import { Refusal, type RoomHost, type Rooms } from "../rooms/index.ts";
import type { RoomTicket } from "../rooms/matchmaking/admission.ts";
import { type Store, type StoredMatch, within } from "../store/index.ts";
import { StoreUnavailable } from "../store/thread.ts";
import { withoutArguments } from "./log.ts";
import { displayName } from "./names.ts";
import type { Tickets } from "./tickets.ts";

/** A ticket must first be used within this long of its match's start, or of its making if that is later. */
const TICKET_SECONDS = 300;
/** How long a call waits for a match that is between nodes. */
const REACH_MS = 6000;
const LOOK_MS = 500;
const POLL_MS = 50;

/** What a call gave, and whether it made it or found it there. */
export interface Made<T> {
  fresh: boolean;
  reply: T;
}

/** The same for the same JSON, whatever the order of its keys. */
function digestOf(body: object): string {
  const sorted = (_key: string, value: unknown): unknown =>
    isMap(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return createHash("sha256").update(JSON.stringify(body, sorted)).digest("hex");
}

function named<Player extends { name?: unknown }>(player: Player): Player & { name: string } {
  return { ...player, name: displayName(player.name, "Player") };
}

export class Matches {
  readonly #host: RoomHost;
  readonly #store: Store;
  readonly #rooms: Rooms;
  readonly #tickets: Tickets;
  /** By id. Requests for one match take turns, so that a node makes one room for them. */
  readonly #turns = new Turns();

  constructor(host: RoomHost, store: Store, rooms: Rooms, tickets: Tickets) {
    this.#host = host;
    this.#store = store;
    this.#rooms = rooms;
    this.#tickets = tickets;
  }

  /** The calls as plain functions, for a server's own code. */
  get backend(): Backend {
    return {
      createMatch: async (match) => (await this.create(match)).reply,
      getMatch: (id) => this.get(id),
      endMatch: (id) => this.end(id),
      addPlayer: async (id, player) => (await this.add(id, player)).reply,
      removePlayer: (id, player) => this.remove(id, player),
      signal: (id, signal) => this.signal(id, signal),
      results: (query = {}) => this.results(query),
    };
  }

  async create(request: unknown): Promise<Made<api.MadeMatch>> {
    const body = plainBody(request);
    const id = api.idSchema.safeParse(body.id).data;
    if (id === undefined) return this.#create(randomUUID(), body);
    return this.#turns.run(id, () => this.#create(id, body));
  }

  async get(id: string): Promise<api.MatchStatus> {
    const { room: roomId, seconds, result: text } = await this.#match(id);
    if (text !== null) {
      const result = JSON.parse(text) as api.MatchResult;
      return { id, status: result.reason === "cancelled" ? "cancelled" : "ended", roomId, result };
    }
    // The store hears of a start up to a second late.
    const state = seconds ? undefined : await within(LOOK_MS, this.#ask(roomId, { type: "look" }));
    const running = seconds || (state && "startsIn" in state && state.startsIn === 0);
    return { id, status: running ? "running" : "waiting", roomId, result: null };
  }

  async end(id: string): Promise<api.MatchStatus> {
    await this.#order(id, { type: "end" }).catch((error: BackendError) => {
      if (error.status !== 409) throw error;
    });
    for (
      const deadline = performance.now() + REACH_MS;
      performance.now() < deadline;
      await sleep(POLL_MS / 5)
    )
      if ((await this.#match(id)).result !== null) return this.get(id);
    throw new BackendError(503, "the match is over, and its result is not in the store yet; repeat the call");
  }

  async add(id: string, request: unknown): Promise<Made<api.SeatTicket>> {
    const body = plainBody(request) as api.PlayerRequest;
    checkPlayerSize(body);
    // The room checks it, against the pack that its battle is on.
    const player = body.name === undefined || typeof body.name === "string" ? named(body) : body;
    const { roomId, startsIn, seat } = await this.#order(id, { type: "add", player });
    const ticket = await this.#tickets.sign(
      roomId,
      { id: player.id, name: seat!.name },
      startsIn + TICKET_SECONDS,
    );
    return { fresh: seat!.fresh, reply: { id, roomId, player: player.id, ticket } };
  }

  async remove(id: string, player: string): Promise<void> {
    await this.#order(id, { type: "remove", player });
  }

  async signal(id: string, request: unknown): Promise<void> {
    const signal = this.#checked(api.signalSchema, plainBody(request));
    await this.#order(id, { type: "signal", signal: { ...signal, id: signal.id ?? randomUUID() } });
  }

  async results(query: unknown): Promise<api.ResultsPage> {
    const { after, limit } = this.#checked(api.resultsQuerySchema, plainBody(query));
    const cursor = after === undefined ? null : Number(after);
    const page = await this.#stored(this.#store.thread.call("results", cursor, limit));
    if (page === "ahead")
      throw new BackendError(
        409,
        "this cursor is of another store, or of one since restored; start again without it",
      );
    if (page === "deleted")
      throw new BackendError(410, "results after this cursor have been deleted; start again without it");
    return {
      results: page.bodies.map((body) => JSON.parse(body) as api.MatchResult),
      next: String(page.last),
    };
  }

  #checked<T>(schema: z.ZodType<T>, body: object): T {
    return checked(this.#host.pack().pack, schema, body);
  }

  #stored<T>(query: Promise<T>): Promise<T> {
    return query.catch((cause: unknown) => {
      if (!(cause instanceof StoreUnavailable)) throw cause;
      throw new BackendError(503, "the store did not answer; try again", [], { cause });
    });
  }

  #find(id: string): Promise<StoredMatch | undefined> {
    return this.#stored(this.#store.thread.call("findMatch", id));
  }

  async #match(id: string): Promise<StoredMatch> {
    const match = api.idSchema.safeParse(id).success ? await this.#find(id) : undefined;
    if (!match) throw new BackendError(404, "there is no such match");
    return match;
  }

  async #create(id: string, body: Record<string, unknown>): Promise<Made<api.MadeMatch>> {
    const digest = digestOf({ ...body, id });
    // A repeat is known before it is checked, since the pack may have changed meanwhile.
    let known = body.id === id ? await this.#find(id) : undefined;
    const made = known
      ? undefined
      : await this.#open(id, digest, body).catch(async (error: BackendError) => {
          // Another node may have been asked at the same moment.
          known = error.status === 503 ? await this.#find(id) : undefined;
          if (!known) throw error;
        });
    if (known && known.digest !== digest)
      throw new BackendError(409, `the match ${id} was made with another body`);
    const roomId = made ?? known!.room;
    const { players = [], startTimeout } = body as api.MatchRequest;
    const seconds = api.matchSchema.shape.startTimeout.parse(startTimeout) + TICKET_SECONDS;
    const signing = players.map(async (player) => [
      player.id,
      await this.#tickets.sign(roomId, named(player), seconds),
    ]);
    return { fresh: !known, reply: { id, roomId, tickets: Object.fromEntries(await Promise.all(signing)) } };
  }

  /** Gives the id of the match's room, once the store has it. */
  async #open(id: string, digest: string, body: Record<string, unknown>): Promise<string> {
    const {
      encounter,
      seed,
      metadata = {},
      vars,
      startTimeout,
      onTimeout,
      spectators,
    } = await runInSlices(checkMatchInSlices(this.#host.pack().pack, body));
    const players = (body as api.MatchRequest).players?.map(named);
    const founding: Founding = { digest, metadata: JSON.stringify(metadata), seed, setup: { vars, players } };
    const match = { id, startTimeout, onTimeout, spectators };
    const ticket: RoomTicket = { encounter: encounter.id, match, founding: JSON.stringify(founding) };
    try {
      if (!this.#host.reachable())
        throw new Refusal("unavailable", "matchmaking is unavailable; try again shortly");
      return (await matchMaker.createRoom(this.#rooms.battleRoomName(), ticket)).roomId;
    } catch (cause) {
      const refusal = Refusal.from(cause);
      if (!refusal) this.#host.logger.error({ err: cause, match: id }, "a match could not be made");
      throw new BackendError(503, refusal?.message ?? "the match could not be made; try again", [], {
        cause,
      });
    }
  }

  async #ask(roomId: string, order: MatchOrder): Promise<MatchAnswer | undefined> {
    const there =
      matchMaker.getLocalRoomById(roomId) ?? (await within(LOOK_MS, matchMaker.getRoomById(roomId)));
    type Obedient = { obey(order: MatchOrder): MatchAnswer };
    return there && matchMaker.remoteRoomCall<Obedient>(roomId, "obey", [order], REACH_MS / 2);
  }

  /** Takes an order to a match's room, wherever that is or is going. */
  async #order(id: string, order: MatchOrder): Promise<MatchState & { roomId: string }> {
    for (const deadline = performance.now() + REACH_MS; performance.now() < deadline; await sleep(POLL_MS)) {
      const { room: roomId, result } = await this.#match(id);
      if (result !== null) throw new BackendError(409, "the match is over");
      const answer = await this.#ask(roomId, order).catch((err: unknown) => {
        if (!Refusal.from(err))
          this.#host.logger.warn(
            { match: id, cause: withoutArguments(err) },
            "a match's room did not answer",
          );
      });
      if (answer && "error" in answer) throw new BackendError(answer.status, answer.error, answer.problems);
      if (answer) return { ...answer, roomId };
    }
    throw new BackendError(503, "the match is between nodes; repeat the call");
  }
}
