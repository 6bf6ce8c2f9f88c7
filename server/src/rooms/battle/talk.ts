// What players tell each other. None of it touches the battle, so none of it is journalled or stored.
import type { Client } from "@colyseus/core";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { z } from "zod";
import { printable } from "../../../../shared/text.ts";
import {
  CLIENT_MESSAGES,
  MOST_CHAT,
  type BattleMessages,
  type Speaker,
  type TalkCode,
  type TalkSwitches,
} from "../../../../shared/wire/index.ts";
import { chatMessage, pingMessage } from "../../../../shared/wire/messages.ts";
import { within } from "../../store/index.ts";
import type { GuardedRoom } from "../guarded-room.ts";
import { playerOf, type Identity } from "../host.ts";
import type { Roster } from "../seats/roster.ts";
import type { LiveBattle } from "./live-battle.ts";

const CHAT_RATE = { points: 5, duration: 10 };
const PING_RATE = { points: 3, duration: 3 };
const FILTER_MS = 2000;

export interface ChatLine {
  player: Identity;
  /** The battle's id. */
  battle: string;
  to: "team" | "all";
  text: string;
}

/** Gives the text to send, or null to send nothing. Nor is anything sent if it throws, or takes over 2 s. */
export type ChatFilter = (line: ChatLine) => string | null | Promise<string | null>;

export interface TalkOptions extends TalkSwitches {
  filter?: ChatFilter;
}

interface Floor extends Pick<GuardedRoom, "accept"> {
  readonly clients: Client[];
  readonly live: LiveBattle;
  readonly over: boolean;
}

/** One room's players, as speakers and listeners. */
class Circle {
  readonly room: Floor;
  private readonly roster: Roster;

  constructor(room: Floor, roster: Roster) {
    this.room = room;
    this.roster = roster;
  }

  /** Undefined for a spectator, who could otherwise tell one side what the other does. */
  speaker(client: Client): Speaker | undefined {
    const member = this.roster.get(playerOf(client));
    return member?.seated ? { seat: member.place!.seat, name: member.identity.name } : undefined;
  }

  tell<Type extends "chat" | "ping" | "rematch">(
    to: "team" | "all",
    type: Type,
    message: BattleMessages[Type],
  ): void {
    const { seats } = this.room.live.battle;
    for (const client of this.room.clients) {
      const team = seats[this.speaker(client)?.seat ?? -1]?.team;
      if (to === "all" || team === seats[message.seat]!.team) client.send(type as string, message);
    }
  }
}

const allows = (limiter: RateLimiterMemory, client: Client): Promise<boolean> =>
  limiter.consume(playerOf(client)).then(
    () => true,
    () => false,
  );

/** A node's chat and pings. Rates go by player, so neither a new connection nor another room renews them. */
export class Talk {
  private readonly options: TalkOptions;
  private readonly lines = new RateLimiterMemory(CHAT_RATE);
  private readonly pings = new RateLimiterMemory(PING_RATE);

  constructor(options: TalkOptions) {
    this.options = options;
  }

  listen(room: Floor, roster: Roster): void {
    const { chat, pings } = this.options;
    const circle = new Circle(room, roster);
    const lastLines = new WeakMap<Client, Promise<unknown>>();
    const wantRematch = new Set<number>();
    room.accept(CLIENT_MESSAGES.talk, z.unknown(), () => ({ chat, pings }) satisfies TalkSwitches);
    room.accept(CLIENT_MESSAGES.ping, pingMessage, async (client, at) => ({
      code: await this.ping(circle, client, at),
    }));
    room.accept(CLIENT_MESSAGES.chat, chatMessage, async (client, line) => {
      const said = this.say(circle, client, line, lastLines.get(client));
      lastLines.set(
        client,
        Promise.all([lastLines.get(client), said]).then(() => {}),
      );
      return { code: await said };
    });
    room.accept(CLIENT_MESSAGES.rematch, z.unknown(), (client) => {
      const speaker = circle.speaker(client);
      if (!speaker || !room.over || wantRematch.has(speaker.seat)) return;
      wantRematch.add(speaker.seat);
      circle.tell("all", "rematch", speaker);
    });
  }

  private async ping(circle: Circle, client: Client, at: { x: number; y: number }): Promise<TalkCode> {
    const speaker = circle.speaker(client);
    if (!this.options.pings) return "off";
    if (!speaker) return "noSeat";
    if (!(await allows(this.pings, client))) return "tooFast";
    circle.tell("team", "ping", { ...speaker, ...at });
    return "ok";
  }

  /** `earlier` is the player's last line, which this one must not overtake in the filter. */
  private async say(
    circle: Circle,
    client: Client,
    { to, text: typed }: z.output<typeof chatMessage>,
    earlier: Promise<unknown> | undefined,
  ): Promise<TalkCode> {
    const { live } = circle.room;
    const speaker = circle.speaker(client);
    if (!this.options.chat) return "off";
    if (!speaker) return "noSeat";
    const clean = printable(typed.replace(/\s+/g, " "));
    if (clean === "") return "empty";
    if ([...clean].length > MOST_CHAT) return "tooLong";
    if (!(await allows(this.lines, client))) return "tooFast";
    const text = await this.filter(
      { player: client.auth as Identity, battle: live.id, to, text: clean },
      live,
    );
    await earlier;
    if (!text) return "filtered";
    circle.tell(to, "chat", { ...speaker, to, text });
    return "ok";
  }

  private async filter(line: ChatLine, { log }: LiveBattle): Promise<string | null> {
    const { filter } = this.options;
    if (!filter) return line.text;
    let err: unknown;
    const asking = (async () => filter(line))().catch((error: unknown) => void (err = error));
    const text = await within(FILTER_MS, asking);
    if (typeof text === "string" || text === null) return text;
    log.warn(
      { err, player: line.player.id },
      "the chat filter gave neither text nor null in time; the line was dropped",
    );
    return null;
  }
}
