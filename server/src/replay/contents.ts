// What a replay holds, read without playing it, so that it opens whatever its pack and its rules.
import { z } from "zod";
import type { Replay, ReplayParts, RosterEntry } from "./format.ts";
import { commandsIn } from "./journal.ts";

const seatRequest = z.object({
  player: z.string(),
  name: z.string(),
  class: z.string().nullable().default(null),
  team: z.number().nullable().default(null),
  loadout: z.array(z.object({ item: z.string(), quality: z.number() })).default([]),
});

export function contentsOf({ journal, result }: ReplayParts): Omit<Replay, keyof ReplayParts> {
  const asked = new Map<string, RosterEntry>();
  const reading = commandsIn(journal);
  let commands = 0;
  let next = reading.next();
  for (; !next.done; next = reading.next(), commands++) {
    const { tick, command } = next.value;
    const request = command.type === "takeSeat" ? seatRequest.safeParse(command).data : undefined;
    if (request && !asked.has(request.player)) asked.set(request.player, { ...request, joinedAt: tick });
  }

  // A request may leave the class and the team open, or be denied them. The totals say what was played.
  for (const { player, name, template, team } of result?.totals.toReversed() ?? []) {
    if (player === null) continue;
    asked.set(player, {
      player,
      name,
      joinedAt: null,
      loadout: [],
      ...asked.get(player),
      class: template,
      team,
    });
  }
  const seated = result && new Set([...result.totals, ...result.rewards].map(({ player }) => player));
  const roster = [...asked.values()].filter(({ player }) => seated?.has(player) ?? true);
  return { ticks: next.value, commands, roster };
}
