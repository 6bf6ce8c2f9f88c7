import { Decoder } from "@colyseus/schema";
import { type BirpcReturn, createBirpc } from "birpc";
import {
  channelOf,
  OFFLINE_SESSION,
  type OfflineGuest,
  type OfflineHost,
  type PackBundle,
  type Port,
  type RunTerms,
} from "../../shared/offline.ts";
import { BattleState, type Catalog, CLOSE_CODES } from "../../shared/wire/index.ts";
import { FrayError } from "./errors.ts";
import { TIMEOUT_MS } from "./http.ts";
import type { LinkSocket } from "./link.ts";
import type { SocketListener } from "./socket.ts";

/** Stands where a room's socket would, in front of a battle in a worker. The patches are a room's own bytes. */
export class WorkerSocket implements LinkSocket {
  readonly state = new BattleState();
  readonly sessionId = OFFLINE_SESSION;
  readonly firstTrip = 0;
  readonly connection = { isOpen: true };
  readonly replay: Promise<Uint8Array>;
  roomId = "";
  bytesReceived = 0;
  closeCode: number | undefined;
  readonly #port: Port;
  readonly #host: BirpcReturn<OfflineHost<Catalog>, OfflineGuest>;
  readonly #decoder = new Decoder(this.state);
  #listener: SocketListener | undefined;
  #noReplay!: (error: FrayError) => void;

  constructor(port: Port) {
    let keep: (replay: Uint8Array) => void;
    this.replay = new Promise((resolve, reject) => ([keep, this.#noReplay] = [resolve, reject]));
    // A game need not want it.
    this.replay.catch(() => undefined);
    const guest: OfflineGuest = {
      patch: (bytes) => this.#decode(bytes),
      message: (type, payload) => this.#listener?.message(type, payload),
      over: (replay, error) => {
        keep(replay);
        const close = (): void =>
          this.#close(error === null ? null : new FrayError("server", `The battle threw: ${error}`));
        // Calls are answered in order, so once this one is back, so are all that were on their way.
        this.connection.isOpen = false;
        this.#host.ping().then(close, close);
      },
    };
    this.#port = port;
    this.#host = createBirpc(guest, { ...channelOf(port), timeout: 2 * TIMEOUT_MS });
    port.addEventListener("error", ({ message = "its script could not be loaded" }) =>
      this.#close(new FrayError("server", `The battle's worker failed: ${message}`)),
    );
  }

  async begin(bundle: PackBundle, terms: RunTerms): Promise<Catalog> {
    try {
      const { catalog, state } = await this.#host.begin(bundle, terms);
      this.#decode(state);
      this.roomId = this.state.battle;
      return catalog;
    } catch (cause) {
      const { message } = cause as Error;
      const what = message.startsWith("[birpc]")
        ? "The worker did not answer; it must call hostBattle(self)"
        : message;
      const error = cause instanceof FrayError ? cause : new FrayError("badRequest", what, { cause });
      this.#close(error);
      throw error;
    }
  }

  listen(listener: SocketListener): void {
    this.#listener = listener;
    this.#decoder.triggerChanges = (changes) => this.#listener?.patched(changes);
  }

  send(type: string, payload?: unknown): void {
    void this.#host.receive.asEvent(type, payload);
  }

  async request(type: string, payload?: unknown): Promise<unknown> {
    const { reply, refused } = await this.#host.receive(type, payload);
    if (refused) throw Object.assign(new Error(refused), { name: "rejected", reason: refused });
    return reply;
  }

  ping(returned: (milliseconds: number) => void): void {
    const sentAt = performance.now();
    const answered = (): void => {
      // The link takes a battle that sends no bytes for lost, and one that is paused sends no others.
      this.bytesReceived++;
      returned(performance.now() - sentAt);
    };
    this.#host.ping().then(answered, () => undefined);
  }

  pause(paused: boolean): void {
    if (this.connection.isOpen) void this.#host.pause.asEvent(paused);
  }

  async leave(): Promise<void> {
    // A worker that answers has sent the replay, which closes this.
    await this.#host
      .leave()
      .catch(() => this.#close(new FrayError("server", "The battle's worker stopped answering")));
  }

  /** A worker that is only slow still gets to hand over the replay. */
  abandon(): void {
    this.#listener = undefined;
    if (this.connection.isOpen) void this.leave();
  }

  #decode(bytes: Uint8Array): void {
    this.bytesReceived += bytes.length;
    this.#decoder.decode(bytes, { offset: 1 });
  }

  #close(error: FrayError | null): void {
    if (this.closeCode !== undefined) return;
    this.connection.isOpen = false;
    this.closeCode = error ? CLOSE_CODES.failed : CLOSE_CODES.ended;
    if (error) this.#noReplay(error);
    this.#host.$close(error ?? undefined);
    this.#port.terminate?.();
    this.#port.close?.();
    this.#listener?.closed(this.closeCode, error ?? undefined);
  }
}
