import { CloseCode } from "@colyseus/sdk";
import { TripPace } from "../../shared/trip-pace.ts";
import { CLOSE_CODES, type BattleState } from "../../shared/wire/index.ts";
import { FrayError, refusalError, toFrayError, type FrayErrorCode } from "./errors.ts";
import type { Socket, SocketListener } from "./socket.ts";
import type { Status } from "./types.ts";

export type BattleSocket = Socket<BattleState>;

/** What a battle needs of a room's socket, or of a worker that stands in for one. */
export interface LinkSocket {
  readonly state: BattleState;
  readonly roomId: string;
  readonly sessionId: string;
  readonly firstTrip: number;
  readonly bytesReceived: number;
  readonly closeCode: number | undefined;
  readonly connection: { readonly isOpen: boolean };
  listen(listener: SocketListener): void;
  send(type: string, payload?: unknown): void;
  request(type: string, payload?: unknown): Promise<unknown>;
  ping(returned: (milliseconds: number) => void): void;
  leave(): Promise<unknown>;
  abandon(): void;
}

export interface LinkOptions {
  /** Opens a new socket to the same seat, as long as it is `wanted`; null if a lost connection is final. */
  rejoin: ((wanted: () => boolean) => Promise<LinkSocket>) | null;
  /** How long to keep trying, in milliseconds. */
  patience: number;
  /** Measure the round trip now and then, and not only once. */
  keepPinging: boolean;
}

export interface LinkListener {
  /** A new socket holds a full state. */
  resumed(): void;
  patched: SocketListener["patched"];
  message(type: string, payload: unknown): void;
  pinged(milliseconds: number): void;
  interrupted(): void;
  closed(error: FrayError | null): void;
}

const BEAT_MS = 1000;
/** A connection that has said nothing for this many beats, not even to a ping, is taken for dead. */
const SILENT_BEATS = 6;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;
/** A server that has only just started, or whose matchmaking is not Fray's, may not know a room that is on its way. */
const ARRIVAL_MS = 5000;
const GOODBYE_MS = 2000;
const MESSAGE_TOO_BIG = 1009;

/** Closes that a new connection would not cure. Null is an orderly end. */
const FINAL_CLOSES: Record<number, [FrayErrorCode, string] | null> = {
  [CloseCode.CONSENTED]: null,
  [CLOSE_CODES.ended]: null,
  [CLOSE_CODES.replaced]: ["replaced", "Another connection took this seat"],
  [CLOSE_CODES.removed]: ["removed", "This player has been removed from the room"],
  [CLOSE_CODES.badMessage]: ["kicked", "The server refused a message as malformed"],
  [CloseCode.WITH_ERROR]: ["kicked", "The server closed the connection for a bad message, or for too many"],
  [MESSAGE_TOO_BIG]: ["kicked", "The server refused a message as too large"],
  [CLOSE_CODES.failed]: ["server", "The battle was stopped by an error on the server"],
  [CloseCode.SERVER_SHUTDOWN]: ["busy", "The server is shutting down"],
};

export function closeError(code: number): FrayError | null {
  const final = FINAL_CLOSES[code];
  return final ? new FrayError(...final) : null;
}

/** A connection to one battle that outlives its sockets: it notices a dead one and opens the next. */
export class Link {
  socket: LinkSocket;
  status: Status = "connected";
  bytesPerSecond = 0;
  readonly #options: LinkOptions;
  readonly #listener: LinkListener;
  #beat: ReturnType<typeof setInterval> | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #earlierBytes = 0;
  #bytesAtBeat = 0;
  #beatAt = performance.now();
  #silentBeats = 0;
  #pinging = false;
  #pace = new TripPace();
  #beatsSincePing = 0;
  /** Since this connection was lost: whether the battle may be between nodes, and since when it has not been found. */
  #search = { moving: false, missingSince: Infinity };

  constructor(socket: LinkSocket, options: LinkOptions, listener: LinkListener) {
    this.socket = socket;
    this.#options = options;
    this.#listener = listener;
  }

  get bytesReceived(): number {
    return this.#earlierBytes + this.socket.bytesReceived;
  }

  start(): void {
    this.#bytesAtBeat = this.bytesReceived;
    this.#beat = setInterval(() => this.#onBeat(), BEAT_MS);
    this.#listen();
  }

  /** What cannot be sent is dropped, not queued: it would be stale by the time it arrived. */
  send(type: string, payload?: unknown): void {
    if (this.#isOpen) this.socket.send(type, payload);
  }

  async request<Reply>(type: string, payload?: unknown): Promise<Reply> {
    const { socket } = this;
    if (!this.#isOpen)
      throw new FrayError("offline", `"${type}" was not sent, because the battle is not connected`);
    try {
      return (await socket.request(type, payload)) as Reply;
    } catch (error) {
      const { name, message, reason } = error as Error & { reason?: unknown };
      if (reason === "forbidden")
        throw new FrayError("forbidden", `This player's role may not send "${type}"`, { cause: error });
      if (name === "rejected")
        throw refusalError(400, `${String(reason)}: The server refused "${type}"`, error);
      throw new FrayError(socket.connection.isOpen ? "server" : "offline", message, { cause: error });
    }
  }

  /** Gives up the socket, and starts to reconnect after `delay`. */
  drop(delay = 0): void {
    if (this.status !== "connected") return;
    this.socket.abandon();
    if (!this.#options.rejoin) return this.#close(new FrayError("network", "The connection was lost"));
    this.status = "reconnecting";
    this.#search = { moving: this.socket.closeCode === CLOSE_CODES.moved, missingSince: Infinity };
    this.#tryAgain(delay, FIRST_RETRY_MS, performance.now() + delay + this.#options.patience);
    this.#listener.interrupted();
  }

  async leave(): Promise<void> {
    const wasOpen = this.#isOpen;
    this.#close(null);
    if (wasOpen) await sayGoodbye(this.socket);
  }

  get #isOpen(): boolean {
    return this.status === "connected" && this.socket.connection.isOpen;
  }

  #listen(): void {
    this.#silentBeats = 0;
    this.#pinging = false;
    this.#pace = new TripPace();
    this.#ping();
    this.socket.listen({
      patched: (changes) => this.status === "connected" && this.#listener.patched(changes),
      message: (type, payload) => this.status === "connected" && this.#listener.message(type, payload),
      closed: (code, error) => {
        if (code in FINAL_CLOSES) this.#close(error ?? closeError(code));
        else this.drop();
      },
    });
  }

  #tryAgain(delay: number, nextDelay: number, deadline: number): void {
    this.#retry = setTimeout(async () => {
      try {
        this.#resume(await this.#options.rejoin!(() => this.status !== "closed"));
      } catch (cause) {
        if (this.status === "closed") return;
        const error = toFrayError(cause);
        if (!this.#mayPass(error) || performance.now() > deadline) return this.#close(error);
        // Spread out, so that the players of a node that lost its network do not all come back at once.
        this.#tryAgain(
          nextDelay * (0.5 + Math.random()),
          Math.min(2 * nextDelay, LONGEST_RETRY_MS),
          deadline,
        );
      }
    }, delay);
  }

  #mayPass({ retryable, code }: FrayError): boolean {
    const search = this.#search;
    search.moving ||= retryable;
    if (code !== "notFound" || !search.moving) return retryable;
    search.missingSince = Math.min(search.missingSince, performance.now());
    return performance.now() - search.missingSince < ARRIVAL_MS;
  }

  #resume(socket: LinkSocket): void {
    if (this.status === "closed") return void sayGoodbye(socket);
    this.#earlierBytes += this.socket.bytesReceived;
    this.socket = socket;
    this.status = "connected";
    this.#listener.resumed();
    this.#listen();
  }

  #onBeat(): void {
    const now = performance.now();
    const bytes = this.bytesReceived - this.#bytesAtBeat;
    this.bytesPerSecond = (bytes * 1000) / (now - this.#beatAt);
    this.#bytesAtBeat = this.bytesReceived;
    this.#beatAt = now;
    if (this.status !== "connected") return;
    // Beats are counted, not seconds, so that a stall of this process is not blamed on the network.
    this.#silentBeats = bytes > 0 ? 0 : this.#silentBeats + 1;
    const due = this.#options.keepPinging && ++this.#beatsSincePing * BEAT_MS >= this.#pace.gapMs;
    if (this.#silentBeats >= SILENT_BEATS) this.drop();
    else if (due || this.#silentBeats > 0) this.#ping();
  }

  /** Colyseus times only the latest ping, so a second one must wait for the first to return. */
  #ping(): void {
    if (this.#pinging) return;
    this.#pinging = true;
    this.#beatsSincePing = 0;
    this.socket.ping((milliseconds) => {
      this.#pinging = false;
      this.#pace.timed(milliseconds);
      this.#listener.pinged(milliseconds);
    });
  }

  #close(error: FrayError | null): void {
    if (this.status === "closed") return;
    this.status = "closed";
    this.bytesPerSecond = 0;
    clearInterval(this.#beat);
    clearTimeout(this.#retry);
    this.#listener.closed(error);
  }
}

/** Leaves for good, without waiting long for a server that does not answer. */
export function sayGoodbye(socket: Pick<LinkSocket, "connection" | "leave" | "abandon">): Promise<void> {
  return new Promise((resolve) => {
    if (!socket.connection.isOpen) return resolve();
    const timer = setTimeout(() => socket.abandon(), GOODBYE_MS);
    void socket.leave().then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
