// Friends on Fray's own SDK, in a pack where nothing happens unless a player does it.
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import type { BattleClient } from "../../../client-sdk/src/index.ts";
import { eventually } from "./players.ts";

export const FRIENDS_PACK = fileURLToPath(new URL("friends-pack.yaml", import.meta.url));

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
