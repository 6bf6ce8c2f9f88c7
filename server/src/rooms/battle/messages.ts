import type { Client, MessageContext } from "@colyseus/core";
import { z } from "zod";
import { type BattleReplies, CLIENT_MESSAGES, type CommandReply } from "../../../../shared/wire/index.ts";
import {
  anyInput,
  castMessage,
  commandMessage,
  consoleMessage,
  echoMessage,
  followMessage,
  readyMessage,
  removeMessage,
} from "../../../../shared/wire/messages.ts";
import type { GuardedRoom } from "../guarded-room.ts";
import { playerOf } from "../host.ts";
import type { Checksums } from "../sync/checksums.ts";
import { encodedCatalog } from "../sync/encoded-catalog.ts";
import type { Audience } from "./audience.ts";
import type { LiveBattle } from "./live-battle.ts";
import { consoleOf } from "./live-console.ts";
import type { WaitingRoom } from "./waiting-room.ts";

/** A catalog costs far more to send than to ask for. */
const CATALOGS_PER_CONNECTION = 3;

/** A message that is answered must be in `BattleReplies`, from which `fray codegen` writes its request. */
type Answer<Name> =
  (Name extends keyof BattleReplies ? BattleReplies[Name] : void) | ReturnType<MessageContext["reject"]>;

/** What the handlers ask of their room. */
interface Switchboard extends Pick<GuardedRoom, "sendLarge"> {
  accept<Name extends string, Message>(
    type: Name,
    shape: z.ZodType<Message>,
    handle: (
      client: Client,
      message: Message,
      context: MessageContext,
    ) => Answer<Name> | Promise<Answer<Name>>,
  ): void;
  readonly live: LiveBattle;
  readonly checksums: Checksums;
  readonly audience: Audience;
  readonly waiting: WaitingRoom;
  /** Runs engine code, if the room's phase allows. Only staff may before the battle has begun. */
  command(by: "player" | "staff", run: () => CommandReply): CommandReply;
}

/** Handles all that a battle's clients may send. */
export function listen(room: Switchboard): void {
  const { live, waiting } = room;
  room.accept(CLIENT_MESSAGES.input, anyInput, (client, input) => live.input(playerOf(client), input));
  room.accept(CLIENT_MESSAGES.cast, castMessage, (client, { view, ...aim }) =>
    room.command("player", () => live.cast(playerOf(client), aim, view)),
  );
  room.accept(CLIENT_MESSAGES.command, commandMessage, (client, { name, message }) =>
    room.command("player", () => live.command(playerOf(client), name, message)),
  );
  room.accept(
    CLIENT_MESSAGES.console,
    consoleMessage,
    consoleOf(live, (run) => room.command("staff", run)),
  );
  room.accept(CLIENT_MESSAGES.echo, echoMessage, (client, number) => live.echoed(playerOf(client), number));
  room.accept(CLIENT_MESSAGES.ready, readyMessage, (client, message) => ({
    code: waiting.ready(playerOf(client), message?.ready ?? true),
  }));
  room.accept(CLIENT_MESSAGES.start, z.unknown(), (client) => ({ code: waiting.start(playerOf(client)) }));
  room.accept(CLIENT_MESSAGES.remove, removeMessage, async (client, { seat }) => ({
    code: await waiting.remove(playerOf(client), seat),
  }));
  room.accept(CLIENT_MESSAGES.follow, followMessage, (client, { seat }) => ({
    code: room.audience.follow(client, seat),
  }));
  room.accept(CLIENT_MESSAGES.totals, z.unknown(), (client) => room.audience.totals(client));
  room.accept(CLIENT_MESSAGES.checksum, z.unknown(), (client) => room.checksums.ask(client));
  const catalogsSent = new WeakMap<Client, number>();
  room.accept(CLIENT_MESSAGES.catalog, z.unknown(), (client, _message, context) => {
    const sent = catalogsSent.get(client) ?? 0;
    catalogsSent.set(client, sent + 1);
    const { id } = context;
    if (id === undefined || sent >= CATALOGS_PER_CONNECTION) return context.reject("rateLimited");
    void encodedCatalog(live.loaded).then(({ reply }) => room.sendLarge(client, reply(id)));
    // Colyseus would encode whatever this resolved with, and answer a second time.
    return new Promise<never>(() => {});
  });
}
