// Friends on Fray's own SDK, in a pack where nothing happens unless a player does it.
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import type { BattleClient, FrayClient, Party, QueueOptions } from "../../../client-sdk/src/index.ts";
import { eventually, serve } from "./players.ts";

export const FRIENDS_PACK = fileURLToPath(new URL("friends-pack.yaml", import.meta.url));

export async function friends(settings: Parameters<typeof serve>[0] = {}) {
  const server = await serve({ pack: FRIENDS_PACK, ...settings });
  const named = (name: string) => server.guest({ name, reconnectFor: 30_000 });
  return { server, named, ann: await named("Ann"), bo: await named("Bo"), cy: await named("Cy") };
}

/** Queues, and resolves once the player is waiting. `party` is the last that they have heard of theirs. */
export async function inQueue(fray: FrayClient, options: QueueOptions) {
  const leaving = new AbortController();
  const place = { waiting: false, party: undefined as Party | undefined, leave: () => leaving.abort() };
  const battle = fray
    .queue({
      ...options,
      signal: leaving.signal,
      onWaiting: () => (place.waiting = true),
      onParty: (party) => (place.party = party),
    })
    .then((joined) => (leaving.signal.addEventListener("abort", () => void joined.leave()), joined));
  battle.catch(() => {});
  onTestFinished(place.leave);
  await eventually(() => expect(place.waiting).toBe(true));
  return Object.assign(place, { battle });
}

export const ratingsOf = async (fray: FrayClient) => (await fray.profile.get()).data!.ratings;

export const begun = (...battles: BattleClient[]) =>
  eventually(() => expect(battles.map(({ phase }) => phase)).toEqual(battles.map(() => "running")));

/** Once the room has run a tick after all that this player has sent. */
export async function stillWaiting(battle: BattleClient) {
  for (let tick = 0; tick < 3; tick++) expect(await battle.cast("slay")).toBe("cannotAct");
  expect(battle.phase).toBe("waiting");
}

export const lobbyOf = ({ lobby }: BattleClient) => ({
  host: lobby?.host?.name,
  ready: lobby?.ready.map(({ name }) => name).sort(),
});

export async function win(battle: BattleClient) {
  await begun(battle);
  for (const foe of battle.units.filter(({ team }) => team !== battle.me!.team))
    expect(await battle.cast("slay", foe)).toBe("ok");
  await eventually(() => expect(battle.loot?.pending).toBe(false));
}
