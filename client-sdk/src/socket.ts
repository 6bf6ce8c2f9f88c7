import type { DataChange } from "@colyseus/schema";
import { Client, CloseCode, Room, type SeatReservation } from "@colyseus/sdk";
import { DelayLine, type NetworkConditions } from "./delay-line.ts";
import { FrayError, toFrayError } from "./errors.ts";
import { TIMEOUT_MS, type Http } from "./http.ts";
import { cut, delay, onChanges, secretOf } from "./internals.ts";

export interface SocketListener {
  /** Without `changes`, anything may have changed. */
  patched(changes?: readonly DataChange[]): void;
  message(type: string, payload: unknown): void;
  /** `error` says more than the code does. */
  closed(code: number, error?: FrayError): void;
}

/** A Colyseus room that counts its bytes, can pretend to be far away, and leaves reconnecting to its owner. */
export class Socket<State = unknown> extends Room<unknown, State> {
  bytesReceived = 0;
  /** Set by the `Matchmaker` that opened it. */
  reservation!: SeatReservation;
  /** Milliseconds from acknowledging the join to getting the state: a round trip, known before any ping is. */
  firstTrip = 0;
  /** The code that it closed with. */
  closeCode: number | undefined;
  readonly #delays: { up: DelayLine; down: DelayLine } | undefined;
  #listener: SocketListener | undefined;
  /** What came before anyone listened. Frames may arrive in the same turn as the join itself. */
  #early: ((listener: SocketListener) => void)[] = [];
  #hasState = false;
  #changes: DataChange[] | undefined;

  constructor(name: string, schema?: new () => State, simulate?: NetworkConditions) {
    super(name, schema);
    this.reconnection.enabled = false;
    this.#delays = simulate && { up: new DelayLine(simulate), down: new DelayLine(simulate) };
    let joinedAt = 0;
    this.onJoin(() => void (joinedAt = performance.now()));
    this.onStateChange(() => {
      if (!this.#hasState) this.firstTrip = performance.now() - joinedAt;
      this.#hasState = true;
      this.#listener?.patched(this.#changes);
      this.#changes = undefined;
    });
    this.onMessage("*", (type, payload) => this.#tell((listener) => listener.message(String(type), payload)));
    this.onLeave((code) => {
      this.closeCode = code;
      this.#tell((listener) => listener.closed(code));
    });
  }

  /** What reconnects to this seat without matchmaking, which may be down while the battle is not. */
  get wayBack(): SeatReservation {
    return { ...this.reservation, reconnectionToken: secretOf(this) };
  }

  listen(listener: SocketListener): void {
    this.#listener = listener;
    // Nobody heard the patches that came before, so the next is read whole.
    if (this.#hasState)
      this.onStateChange.once(() => onChanges(this, (changes) => (this.#changes = changes)));
    for (const tell of this.#early.splice(0)) tell(listener);
  }

  /** Resolves once the first full state is there. */
  ready(): Promise<void> {
    return new Promise((resolve, reject) => {
      const lost = (): void => reject(new FrayError("network", "The connection closed while joining"));
      if (this.#hasState) return resolve();
      if (!this.connection.isOpen) return lost();
      this.onStateChange.once(() => resolve());
      this.onError.once((code, message) => reject(toFrayError({ code, message })));
      this.onLeave.once(lost);
    });
  }

  /** Resolves once all that the server has sent so far has come, or the socket has closed. */
  caughtUp(): Promise<void> {
    return new Promise((resolve) => {
      if (!this.connection.isOpen) return resolve();
      this.onLeave.once(() => resolve());
      this.ping(() => resolve());
    });
  }

  /** Closes it as a lost connection would, so the server keeps the seat. The listener hears no more. */
  abandon(): void {
    this.#listener = undefined;
    this.connection.close(CloseCode.MAY_TRY_RECONNECT);
    cut(this.connection);
  }

  override connect(endpoint: string, options?: unknown, headers?: unknown): void {
    super.connect(endpoint, options, headers);
    if (this.#delays) delay(this.connection, this.#delays.up, this.#delays.down);
  }

  protected override onMessageCallback(event: MessageEvent): void {
    this.bytesReceived += (event.data as ArrayBuffer).byteLength;
    if (this.#delays) this.#delays.down.push(() => this.#receive(event));
    else this.#receive(event);
  }

  /** Frames still arrive after `abandon`, when Colyseus has already taken its decoder apart. */
  #receive(event: MessageEvent): void {
    if (this.closeCode === undefined) super.onMessageCallback(event);
  }

  #tell(tell: (listener: SocketListener) => void): void {
    if (this.#listener) tell(this.#listener);
    else this.#early.push(tell);
  }
}

/** A Colyseus client whose rooms are `Socket`s. */
export class Matchmaker extends Client {
  readonly #simulate: NetworkConditions | undefined;

  constructor(http: Http, simulate?: NetworkConditions) {
    super(http.url, { fetchFn: http.fetch });
    this.#simulate = simulate;
  }

  /** Waits for a join and then for `prepare`, within a deadline. A socket that misses it is closed. */
  async open<State, Result>(
    joining: Promise<Room<unknown, State>>,
    prepare: (socket: Socket<State>) => Promise<Result>,
    milliseconds = 2 * TIMEOUT_MS,
  ): Promise<Result> {
    const joined = joining as Promise<Socket<State>>;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(
        () => reject(new FrayError("network", "The server did not answer in time")),
        milliseconds,
      );
    });
    try {
      return await Promise.race([joined.then(prepare), deadline]);
    } catch (error) {
      joined.then((socket) => socket.abandon()).catch(() => undefined);
      throw toFrayError(error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** A seat that was reserved for nobody in particular is given by the token that its socket brings. */
  consumeAs<State>(
    token: string,
    reservation: SeatReservation,
    schema: new () => State,
  ): Promise<Room<unknown, State>> {
    // No other socket needs it in its address, where a proxy may log it.
    const usual = this.auth.token ?? "";
    this.auth.token = token;
    const joining = this.consumeSeatReservation(reservation, schema);
    this.auth.token = usual;
    return joining;
  }

  override async consumeSeatReservation<State>(
    reservation: SeatReservation,
    schema?: new () => State,
  ): Promise<Room<unknown, State>> {
    return Object.assign(await super.consumeSeatReservation(reservation, schema), { reservation });
  }

  protected override createRoom<State>(name: string, schema?: new () => State): Room<unknown, State> {
    return new Socket(name, schema, this.#simulate);
  }
}
