import {
  CLIENT_MESSAGES,
  MOST_CHAT,
  type BattleMessages,
  type LobbyCode,
  type LobbyMessage,
  type RewardMessage,
  type SeatTotals,
  type Speaker,
  type TalkCode,
  type TalkSwitches,
  type TotalsMessage,
} from "../../shared/wire/index.ts";
import { check, FLAG, LISTENERS, POINT, SEAT, TEXT } from "./arguments.ts";
import { Emitter } from "./emitter.ts";
import { FrayError, toFrayError } from "./errors.ts";
import type { BattleEvents, Lobby, Point, Seat } from "./types.ts";

/** What the players of a battle have to do with each other, beside fighting. */
export abstract class Company extends Emitter<BattleEvents> {
  abstract readonly seats: readonly Seat[];
  abstract readonly seat: Seat | null;
  abstract readonly phase: string;
  #lastTotals: SeatTotals[] | undefined;
  #rematchKey: string | undefined;
  /** Null while the server has had nothing to tell: there is no host, and all who are there are ready. */
  #told: LobbyMessage | null = null;
  /** What `ready` last said. It is said again on each return, since a crash may have lost it. */
  #ready: boolean | undefined;

  abstract next<Name extends keyof BattleEvents>(name: Name): Promise<BattleEvents[Name]>;
  abstract request<Reply>(type: string, payload?: unknown): Promise<Reply>;
  abstract onMessage<Payload>(type: string, listener: (payload: Payload) => void): () => void;

  /** Who hosts and who is ready; null once the battle has begun. */
  get lobby(): Lobby | null {
    if (this.phase !== "waiting") return null;
    const told = this.#told;
    return {
      host: this.seats[told?.host ?? -1] ?? null,
      ready: this.seats.filter(({ present, index }) => present && (told?.ready.includes(index) ?? true)),
    };
  }

  /** Says that this player has loaded and is ready, or with false that they are not. Offline, it is said on return. */
  async ready(ready: boolean = true): Promise<void> {
    check("Whether the player is ready", ready, FLAG);
    this.#ready = ready;
    await this.#ask(CLIENT_MESSAGES.ready, { ready });
  }

  /** Starts a private match that is waiting; trees play the empty seats. A lobby is started by its host. */
  start(): Promise<LobbyCode | "offline"> {
    return this.#ask(CLIENT_MESSAGES.start);
  }

  /** As a lobby's host, removes the player of a seat for good. */
  async remove(seat: Seat | number): Promise<LobbyCode | "offline"> {
    check("The seat", seat, SEAT);
    return this.#ask(CLIENT_MESSAGES.remove, { seat: typeof seat === "number" ? seat : seat.index });
  }

  /** Sends a line of chat. It comes back as a `chat` event, as the server's filter has left it. */
  async say(text: string, to: "team" | "all" = "team"): Promise<TalkCode | "offline"> {
    check("The text", text, TEXT);
    check("Whom it is to", to, LISTENERS);
    // A frame of some kilobytes would cost the player their connection.
    if ([...text.trim()].length > MOST_CHAT) return "tooLong";
    return this.#ask<TalkCode>(CLIENT_MESSAGES.chat, { text: text.trim(), to });
  }

  /** Shows your team a place. */
  async ping(at: Point): Promise<TalkCode | "offline"> {
    check("The place", at, POINT);
    return this.#ask<TalkCode>(CLIENT_MESSAGES.ping, { x: at.x, y: at.y });
  }

  /** Whether the server has chat and pings switched on. */
  canTalk(): Promise<TalkSwitches> {
    return this.request(CLIENT_MESSAGES.talk);
  }

  /** Each seat's damage and healing, as the server counts them. Until the end, enemies out of sight are left out. */
  async totals(): Promise<SeatTotals[]> {
    return this.#lastTotals ?? (await this.request<TotalsMessage>(CLIENT_MESSAGES.totals)).seats;
  }

  /** For `fray.rematch`: tells the others, if they are still there, and gives the key by which all meet again. */
  async askForRematch(): Promise<string> {
    if (this.phase !== "ended" || !this.seat)
      throw new FrayError("badRequest", "A rematch is for the players of a battle that has ended");
    if (!this.#rematchKey) await this.next("loot");
    this.request(CLIENT_MESSAGES.rematch).catch(() => undefined);
    return this.#rematchKey!;
  }

  /** Call it once the battle can take listeners. */
  protected keepCompany(): void {
    const seated = <Message extends Speaker>(message: Message): Omit<Message, "seat"> & { seat: Seat } => ({
      ...message,
      seat: this.seats[message.seat]!,
    });
    this.onMessage<BattleMessages["chat"]>("chat", (line) => this.emit("chat", seated(line)));
    this.onMessage<BattleMessages["ping"]>("ping", (ping) => this.emit("ping", seated(ping)));
    this.onMessage<Speaker>("rematch", (player) => this.emit("rematch", seated(player)));
    this.onMessage<RewardMessage>("reward", ({ rematch }) => (this.#rematchKey = rematch));
    this.onMessage<TotalsMessage>("totals", ({ seats }) => (this.#lastTotals = seats));
    this.onMessage<LobbyMessage>("lobby", (message) => {
      this.#told = message;
      if (this.lobby) this.emit("lobby", this.lobby);
    });
    this.on("status", (status) => {
      if (status !== "connected" || this.phase !== "waiting") return;
      // A node that has just taken the battle up says nothing if all are ready and there is no host.
      if (this.#told?.host === null) this.#told = null;
      if (this.#ready !== undefined) this.ready(this.#ready).catch(() => undefined);
    });
  }

  /** These are called from buttons and seldom awaited, so a lost connection is an answer and not an error. */
  async #ask<Code = LobbyCode>(type: string, payload?: unknown): Promise<Code | "offline"> {
    try {
      return (await this.request<{ code: Code }>(type, payload)).code;
    } catch (error) {
      if (toFrayError(error).code === "offline") return "offline";
      throw error;
    }
  }
}
