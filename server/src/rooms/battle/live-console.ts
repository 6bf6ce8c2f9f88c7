import type { Client, MessageContext } from "@colyseus/core";
import type { CommandReply } from "../../../../shared/wire/index.ts";
import { isStaff, type Identity } from "../host.ts";
import type { LiveBattle } from "./live-battle.ts";

/** The handler of a battle's `console` requests: for staff only, and audited. `guarded` runs engine code. */
export function consoleOf(live: LiveBattle, guarded: (run: () => CommandReply) => CommandReply) {
  const forbidden = new WeakSet<Client>();
  return (
    client: Client,
    { line }: { line: string },
    context: MessageContext,
  ): CommandReply | ReturnType<MessageContext["reject"]> => {
    const identity = client.auth as Identity;
    const audit = { audit: true, player: identity.id, role: identity.role, line, tick: live.battle.tick };
    if (!isStaff(identity)) {
      // Once is enough to know of it, and more would let any player fill the log.
      if (!forbidden.has(client)) live.log.warn({ ...audit, code: "forbidden" }, "console");
      forbidden.add(client);
      return context.reject("forbidden");
    }
    const reply = guarded(() => live.apply({ type: "console", line, by: identity.id }));
    live.log.info({ ...audit, code: reply.code }, "console");
    return reply;
  };
}
