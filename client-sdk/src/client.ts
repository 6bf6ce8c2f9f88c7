import { ErrorCode, type Client, type Room, type SeatReservation } from "@colyseus/sdk";
import { isMap } from "../../shared/is-map.ts";
import type { PackBundle } from "../../shared/offline.ts";
import {
  BATTLE_ROOM,
  BattleState,
  CLIENT_MESSAGES,
  CLOSE_CODES,
  PROTOCOL_VERSION,
  type Catalog,
  type JoinOptions as WireOptions,
} from "../../shared/wire/index.ts";
import {
  check,
  checkOptions,
  FLAG,
  FUNCTION,
  having,
  NUMBER,
  orNull,
  RESERVATION,
  TEXT,
  type Rules,
} from "./arguments.ts";
import { askWho, keepGuest, type Player } from "./auth.ts";
import { BattleClient } from "./battle.ts";
import { checkProtocol, keepCatalog, keptCatalog } from "./catalog.ts";
import type { NetworkConditions } from "./delay-line.ts";
import { EndedMeanwhile } from "./ending.ts";
import { FrayError, toFrayError } from "./errors.ts";
import { Http, type HttpMethod, type TokenSource } from "./http.ts";
import type { BattleSocket, LinkOptions } from "./link.ts";
import { ProfileClient } from "./profile.ts";
import { waitForMatch, type QueueOptions } from "./queue.ts";
import { Matchmaker } from "./socket.ts";
import type { KeyValueStore } from "./types.ts";

export interface ConnectOptions {
  /** From the studio's account service or `fray token`. Without it the client signs in as a guest. */
  token?: TokenSource;
  /** A guest's name. */
  name?: string;
  /**
   * Where the guest and the current battle are remembered; null remembers nothing. In a browser the defaults are
   * `localStorage` for the guest and `sessionStorage` for the battle.
   */
  storage?: KeyValueStore | null;
  /** Predict your own unit and interpolate the others. With false, units stand where the last patch put them. */
  smooth?: boolean;
  /** For how many milliseconds to try to get a lost connection back; 0 does not try. */
  reconnectFor?: number;
  /** Delays the battle's socket, to try a game on a bad network. */
  simulate?: NetworkConditions;
}

export type JoinOptions = Pick<WireOptions, "encounter" | "class" | "team" | "loading">;
export type CreateOptions = JoinOptions & Pick<WireOptions, "private" | "lobby" | "spectate">;

/** All it takes to get back into a battle, since a seat is kept for its player's id. */
interface Ticket {
  roomId: string;
  spectate: boolean;
  /** For when matchmaking is down: the last socket's way back, and the session that took the seat. */
  wayBack?: SeatReservation;
  session?: string;
}

const RECONNECT_FOR_MS = 60_000;

/** A node that is there answers at once, and one that is frozen never does. */
const WAY_BACK_MS = 3000;

const CONNECT_RULES: Rules<ConnectOptions> = {
  token: orNull(["a string or a function", (value) => ["string", "function"].includes(typeof value)]),
  name: orNull(TEXT),
  storage: orNull(having("getItem", "a store such as sessionStorage")),
  smooth: FLAG,
  reconnectFor: NUMBER,
  simulate: orNull(["{ latency, jitter }", (value) => isMap(value) && Number.isFinite(value.latency)]),
};
const NETWORK_RULES: Rules<NetworkConditions> = { latency: NUMBER, jitter: NUMBER };
const JOIN_RULES: Rules<JoinOptions> = { encounter: TEXT, class: TEXT, team: NUMBER, loading: FLAG };
const CREATE_RULES: Rules<CreateOptions> = { ...JOIN_RULES, private: FLAG, lobby: FLAG, spectate: FLAG };
const QUEUE_RULES: Rules<QueueOptions> = {
  encounter: TEXT,
  class: TEXT,
  loading: FLAG,
  signal: orNull(having("addEventListener", "an AbortSignal")),
  onWaiting: FUNCTION,
  party: TEXT,
  partySize: NUMBER,
  onParty: FUNCTION,
};

function browserStorage(name: "localStorage" | "sessionStorage"): KeyValueStore | null {
  try {
    return window[name];
  } catch {
    // There is no window, or the browser denies this page its storage.
    return null;
  }
}

function asCode(typed: string): string {
  check("The room's code", typed, TEXT);
  return typed.trim().toUpperCase();
}

/** Signs in to a server. In a browser, `url` defaults to the one that served the page. */
export async function connect(url?: string, options: ConnectOptions = {}): Promise<FrayClient> {
  const address = new Http(url ?? globalThis.location?.origin ?? "http://127.0.0.1:2567").url;
  checkOptions(options, CONNECT_RULES);
  if (options.simulate) checkOptions(options.simulate, NETWORK_RULES);
  if (options.token) {
    const http = new Http(address, options.token);
    return new FrayClient(http, await askWho<Player>(http, "GET", "/auth/me"), options);
  }
  const { storage = browserStorage("localStorage") } = options;
  const { player, token } = await keepGuest(address, options.name, storage);
  return new FrayClient(new Http(address, token), player, options);
}

/** One signed-in player. Each way into a battle resolves once its state and its catalog are there. */
export class FrayClient {
  readonly player: Player;
  readonly profile: ProfileClient;
  readonly #http: Http;
  readonly #matchmaker: Matchmaker;
  readonly #options: ConnectOptions;
  readonly #storage: KeyValueStore | null;
  readonly #ticketKey: string;

  /** Made by `connect`. */
  constructor(http: Http, player: Player, options: ConnectOptions) {
    this.player = player;
    this.profile = new ProfileClient(http);
    this.#http = http;
    this.#matchmaker = new Matchmaker(http, options.simulate);
    this.#options = options;
    this.#storage = options.storage === undefined ? browserStorage("sessionStorage") : options.storage;
    this.#ticketKey = `fray:battle:${http.url}:${player.id}`;
  }

  get url(): string {
    return this.#http.url;
  }

  /** The Colyseus client underneath, signed in as this player, for the server's other rooms. */
  get colyseus(): Client {
    return this.#matchmaker;
  }

  async token(): Promise<string> {
    return (await this.#http.token())!;
  }

  /** Calls any of the server's JSON routes as this player. */
  http<Reply>(method: HttpMethod, path: string, body?: unknown): Promise<Reply> {
    return this.#http.json(method, path, body);
  }

  /** The catalog of the pack that new battles get: encounters, classes, items and the rest, for menus. */
  async catalog(): Promise<Catalog> {
    return keepCatalog(await this.http<Catalog>("GET", "/catalog"));
  }

  /** That pack whole, for `playOffline`. It is `forbidden` unless the catalog's `offline` is true. */
  bundle(): Promise<PackBundle> {
    return this.http("GET", "/bundle");
  }

  /** Takes a free seat in an open battle, or starts one. */
  async join(options: JoinOptions = {}): Promise<BattleClient> {
    checkOptions(options, JOIN_RULES);
    const enter = (): Promise<BattleClient> => this.#enter("joinOrCreate", BATTLE_ROOM, options);
    // The unit that was held for this player can die before the socket opens, or its battle end.
    return enter().catch((error: unknown) =>
      ["full", "ended"].includes(toFrayError(error).code) ? enter() : Promise.reject(error),
    );
  }

  /** Always starts a new battle. A private one is joined only by its `code`. */
  async create(options: CreateOptions = {}): Promise<BattleClient> {
    checkOptions(options, CREATE_RULES);
    return this.#enter("create", BATTLE_ROOM, options);
  }

  async joinById(roomId: string, options: JoinOptions = {}): Promise<BattleClient> {
    check("The room's id", roomId, TEXT);
    checkOptions(options, JOIN_RULES);
    return this.#enter("joinById", roomId, {
      class: options.class,
      team: options.team,
      loading: options.loading,
    });
  }

  /** Takes a seat that the server's own code has reserved through Colyseus's `matchMaker`. */
  async enter(reservation: SeatReservation): Promise<BattleClient> {
    check("The reservation", reservation, RESERVATION);
    const socket = await this.#open(this.#matchmaker.consumeAs(await this.token(), reservation, BattleState));
    return this.#play(socket, !socket.state.seats.some(({ session }) => session === socket.sessionId));
  }

  /** Takes a code as people type it, in any case. */
  async joinByCode(code: string, options?: JoinOptions): Promise<BattleClient> {
    return this.joinById(asCode(code), options);
  }

  /** Watches a battle, given its room id or its code. */
  async spectate(room: string): Promise<BattleClient> {
    const code = asCode(room);
    try {
      return await this.#enter("joinById", room, { spectate: true });
    } catch (error) {
      if (code === room || toFrayError(error).code !== "notFound") throw error;
      return this.spectate(code);
    }
  }

  /** Waits for enough players, and joins the match that the server forms of them. */
  async queue(options: QueueOptions): Promise<BattleClient> {
    checkOptions(options, QUEUE_RULES);
    return this.joinById(await waitForMatch(this.#matchmaker, options), {
      class: options.class,
      loading: options.loading,
    });
  }

  /** Leaves a battle that has ended for a lobby in which all its players who ask meet again, on the same teams. */
  async rematch(battle: BattleClient, options: Omit<JoinOptions, "encounter"> = {}): Promise<BattleClient> {
    check("The battle", battle, having("askForRematch", "one that this player has played"));
    checkOptions(options, { class: TEXT, team: NUMBER, loading: FLAG });
    const rematch = await battle.askForRematch();
    const { encounter, me, seat } = battle;
    const own = encounter?.classes.find((id) => id === me?.info.id);
    const { class: wanted = own, team = seat?.team, loading } = options;
    const next = await this.#enter("joinOrCreate", BATTLE_ROOM, {
      encounter: encounter?.id,
      rematch,
      class: wanted,
      team,
      loading,
    });
    await battle.leave();
    return next;
  }

  /** Returns to the battle that this player was in before the page was reloaded; null if there is none left. */
  async resume(options: Pick<JoinOptions, "loading"> = {}): Promise<BattleClient | null> {
    checkOptions(options, { loading: FLAG });
    const stored = this.#storage?.getItem(this.#ticketKey);
    if (!stored) return null;
    try {
      const { roomId, spectate, wayBack, session } = JSON.parse(stored) as Ticket;
      return await this.#enter("joinById", roomId, { spectate, ...options }).catch(async (error: unknown) =>
        this.#play(await this.#goAround(error, wayBack), spectate, session),
      );
    } catch (error) {
      if (error instanceof FrayError && (error.retryable || error.code === "protocol")) throw error;
      this.#storage?.removeItem(this.#ticketKey);
      return null;
    }
  }

  async #enter(
    method: "joinOrCreate" | "create" | "joinById",
    room: string,
    options: WireOptions,
  ): Promise<BattleClient> {
    return this.#play(await this.#matchmake(method, room, options), options.spectate ?? false);
  }

  #matchmake(
    method: "joinOrCreate" | "create" | "joinById",
    room: string,
    options: WireOptions,
  ): Promise<BattleSocket> {
    if (!/^[\w-]+$/.test(room)) throw new FrayError("notFound", `"${room}" is not a room's id or code`);
    return this.#open(
      this.#matchmaker[method](room, { ...options, protocol: PROTOCOL_VERSION }, BattleState),
    );
  }

  #open(joining: Promise<Room<unknown, BattleState>>, milliseconds?: number): Promise<BattleSocket> {
    const prepare = async (socket: BattleSocket): Promise<BattleSocket> => {
      await socket.ready();
      checkProtocol(socket.state.protocol);
      // Who hosts and who is ready follows the state, and comes before the answer to a ping.
      if (socket.state.phase === "waiting") await socket.caughtUp();
      return socket;
    };
    return this.#matchmaker.open(joining, prepare, milliseconds);
  }

  /** Goes straight to the battle's node if matchmaking was busy. Otherwise, or if that fails, throws `error`. */
  async #goAround(error: unknown, wayBack: SeatReservation | undefined): Promise<BattleSocket> {
    const { code, cause } = toFrayError(error);
    const expired = (cause as { code?: unknown } | undefined)?.code === ErrorCode.MATCHMAKE_EXPIRED;
    if (!wayBack || code !== "busy" || expired) throw error;
    return this.#open(this.#matchmaker.consumeSeatReservation(wayBack, BattleState), WAY_BACK_MS).catch(() =>
      Promise.reject(error),
    );
  }

  /** The reconnection token works even if the player's own has expired, but only once and not for long. */
  async #rejoin(lost: BattleSocket, wanted: () => boolean, options: WireOptions): Promise<BattleSocket> {
    // Only the node that gave a token knows it.
    if (lost.closeCode === CLOSE_CODES.moved) return this.#matchmake("joinById", lost.roomId, options);
    try {
      return await this.#open(this.#matchmaker.reconnect(lost.reconnectionToken, BattleState)).catch(
        (error: unknown) => this.#goAround(error, wanted() ? lost.wayBack : undefined),
      );
    } catch (error) {
      // A join by id would take a new seat for a player who has left meanwhile.
      if (!wanted()) throw error;
      return this.#matchmake("joinById", lost.roomId, options);
    }
  }

  async #play(socket: BattleSocket, spectate: boolean, session = socket.sessionId): Promise<BattleClient> {
    const { smooth = true, reconnectFor = RECONNECT_FOR_MS } = this.#options;
    const catalog =
      keptCatalog(socket.state.pack) ??
      (await this.#matchmaker.open(Promise.resolve(socket), async () =>
        keepCatalog(await socket.request(CLIENT_MESSAGES.catalog)),
      ));
    let latest = socket;
    const returning = (): WireOptions => {
      const { lobby, seat } = battle;
      return {
        spectate,
        resumes: session,
        loading: (lobby && seat && !lobby.ready.includes(seat)) || undefined,
      };
    };
    const rejoin: LinkOptions["rejoin"] =
      reconnectFor > 0
        ? async (wanted) =>
            (latest = await this.#rejoin(latest, wanted, returning()).catch((error: unknown) =>
              this.#recall(battle, error),
            ))
        : null;
    const battle: BattleClient = new BattleClient(socket, catalog, smooth, {
      rejoin,
      patience: reconnectFor,
    });
    if (battle.status === "closed") throw new FrayError("network", "The connection closed while joining");
    this.#remember(battle, () => ({ roomId: battle.roomId, spectate, wayBack: latest.wayBack, session }));
    return battle;
  }

  /** Throws why a player cannot get back in, with how the battle ended if that is why. */
  async #recall({ seat, id }: BattleClient, error: unknown): Promise<never> {
    const { code } = toFrayError(error);
    const gone = seat && ["notFound", "ended"].includes(code);
    const entry = gone && (await this.profile.battle(id).catch(() => null))?.data;
    // The refusal of a battle that could not be resumed says why, which its entry does not.
    throw entry && !(code === "ended" && entry.reason === "error") ? new EndedMeanwhile(entry) : error;
  }

  /** Keeps the ticket for as long as there may be a seat to return to. */
  #remember(battle: BattleClient, ticket: () => Ticket): void {
    let stored = JSON.stringify(ticket());
    const isOurs = (): boolean => this.#storage?.getItem(this.#ticketKey) === stored;
    const forget = (): void => {
      if (isOurs()) this.#storage?.removeItem(this.#ticketKey);
    };
    if (!battle.outcome) this.#storage?.setItem(this.#ticketKey, stored);
    battle.on("status", (status) => {
      if (status === "connected" && isOurs())
        this.#storage?.setItem(this.#ticketKey, (stored = JSON.stringify(ticket())));
    });
    battle.on("ended", forget);
    battle.on("closed", (error) => error ?? forget());
  }
}
