// What a studio's own code hears of a battle and may do to it, inside its own server.
import type { Client } from "@colyseus/core";
import type { z } from "zod";
import type { Json } from "../../../../shared/codes.ts";
import {
  type BattleMessages,
  type BattleState,
  CLIENT_MESSAGES,
  fromJson,
  toJson,
} from "../../../../shared/wire/index.ts";
import type { MatchResult } from "../../backend/schemas.ts";
import type { Settlement } from "../../store/index.ts";
import type { GuardedRoom } from "../guarded-room.ts";
import { playerOf, type Identity, type RoomHost } from "../host.ts";
import type { Roster } from "../seats/roster.ts";
import type { LiveBattle } from "./live-battle.ts";

/** Characters of JSON. All of it goes to every client, and to the store, at each change. */
const MOST_CUSTOM = 8192;

const SERVER_MESSAGES = Object.keys({
  checksum: true,
  reward: true,
  totals: true,
  lobby: true,
  chat: true,
  ping: true,
  rematch: true,
  echo: true,
} satisfies Record<keyof BattleMessages, true>);

export interface Visitor extends Identity {
  /** The index of their seat, or null for a spectator. */
  readonly seat: number | null;
}

export interface BattleHandle {
  /** The battle's id, which is also its replay's. */
  readonly id: string;
  readonly roomId: string;
  readonly encounter: string;
  /** It began in another process. */
  readonly resumed: boolean;
  /** Who has joined and not left. */
  readonly visitors: readonly Visitor[];
  /** Your own state, which every client gets and which moves with the battle. Assign it whole. */
  custom: Json;
  /** Accepts a message or a request of your own that fits `schema`. What `handle` gives is a request's reply. */
  onMessage<Message>(
    type: string,
    schema: z.ZodType<Message>,
    handle: (from: Visitor, message: Message) => unknown,
  ): void;
  /** To every client, or to one player's. */
  send(type: string, message?: unknown, player?: string): void;
  /** The player loses their seat and their loot, and cannot come back. Gives whether they had a place. */
  remove(player: string): Promise<boolean>;
  /** Ends it with no winner. `cause` is shown to its players. */
  end(cause?: string): Promise<void>;
}

/** Each may be `async`, and nothing waits for it. What one throws is logged, and harms no battle. */
export interface BattleHooks {
  /** A battle has opened in this process: a new one, or one that has moved here. */
  onBattle?(battle: BattleHandle): unknown;
  onJoin?(battle: BattleHandle, visitor: Visitor): unknown;
  /** They have left, been removed, or not come back in time after a drop. */
  onLeave?(battle: BattleHandle, visitor: Visitor): unknown;
  /** The result is in the store. */
  onResult?(battle: BattleHandle, result: MatchResult): unknown;
  /** Its room has closed in this process, after the end or because it has moved. */
  onClose?(battle: BattleHandle): unknown;
}

interface Premises
  extends Pick<GuardedRoom, "accept">, Pick<BattleHandle, "roomId" | "resumed" | "remove" | "end"> {
  readonly clients: Client[];
  readonly live: LiveBattle;
  readonly state: BattleState;
}

function checkType(type: string, taken: readonly string[]): void {
  if (type === "*" || taken.includes(type))
    throw new Error(`the message "${type}" is Fray's own; choose another name`);
}

function handleOf(room: Premises, visitors: Map<string, Visitor>): BattleHandle {
  const { live, state } = room;
  return {
    id: live.id,
    roomId: room.roomId,
    encounter: live.battle.encounter!.id,
    get resumed() {
      return room.resumed;
    },
    get visitors() {
      return [...visitors.values()];
    },
    get custom() {
      return fromJson<Json>(state.custom ?? "", null);
    },
    set custom(value) {
      const text = toJson(value ?? null);
      if (text.length > MOST_CUSTOM)
        throw new Error(`custom may have ${MOST_CUSTOM} characters of JSON, not ${text.length}`);
      if (text !== state.custom) live.recording.changed();
      state.custom = text;
    },
    onMessage(type, schema, handle) {
      checkType(type, Object.values(CLIENT_MESSAGES));
      room.accept(type, schema, async (client, message, context) => {
        const from = visitors.get(playerOf(client));
        try {
          return from ? await handle(from, message) : context.reject("forbidden");
        } catch (err) {
          live.log.error({ err, type }, "a handler of the server's own failed");
          return context.reject("unavailable");
        }
      });
    },
    send(type, message, player) {
      checkType(type, SERVER_MESSAGES);
      for (const client of room.clients)
        if (playerOf(client) === (player ?? playerOf(client))) client.send(type, message);
    },
    remove: (player) => room.remove(player),
    end: (cause) => room.end(cause),
  };
}

/** Calls a studio's hooks for one battle. */
export class Studio {
  private readonly host: RoomHost;
  private readonly room: Premises;
  private readonly roster: Roster;
  private readonly visitors = new Map<string, Visitor>();
  private readonly handle: BattleHandle;

  constructor(host: RoomHost, room: Premises, roster: Roster) {
    this.host = host;
    this.room = room;
    this.roster = roster;
    this.handle = handleOf(room, this.visitors);
    this.call((hooks, battle) => hooks.onBattle?.(battle));
  }

  joined(player: string): void {
    const member = this.roster.get(player);
    const known = this.visitors.get(player);
    if (!member) return;
    const visitor = { ...member.identity, seat: member.place?.seat ?? null };
    if (known?.seat === visitor.seat) return;
    // A spectator has taken a seat.
    if (known) this.call((hooks, battle) => hooks.onLeave?.(battle, known));
    this.visitors.set(player, visitor);
    this.call((hooks, battle) => hooks.onJoin?.(battle, visitor));
  }

  /** Tells of those who have no connection any more, nor one to come back by. */
  sweep(): void {
    for (const [player, visitor] of this.visitors) {
      if (this.roster.get(player)?.client) continue;
      this.visitors.delete(player);
      this.call((hooks, battle) => hooks.onLeave?.(battle, visitor));
    }
  }

  settled({ saved }: Settlement): void {
    this.call(async (hooks, battle) => {
      const body =
        hooks.onResult && (await saved) && (await this.host.keeper.thread.call("resultOf", battle.id));
      return body && hooks.onResult!(battle, JSON.parse(body) as MatchResult);
    });
  }

  closed(): void {
    this.call((hooks, battle) => hooks.onClose?.(battle));
  }

  private call(run: (hooks: BattleHooks, battle: BattleHandle) => unknown): void {
    new Promise((resolve) => resolve(run(this.host.hooks!, this.handle))).catch((err: unknown) =>
      this.room.live.log.error({ err }, "a hook of the server's own failed"),
    );
  }
}
