// Players on Fray's own SDK, against a server that lasts for one test.
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { connect, type BattleClient, type ConnectOptions } from "../../../client-sdk/src/index.ts";
import { eventually } from "../../../client-sdk/test/support/play.ts";
import { startTestServer } from "../support/server.ts";
import { roomOf } from "./support.ts";

export { eventually };

const GREED_PACK = fileURLToPath(new URL("greed-pack.yaml", import.meta.url));

export async function serve(settings: Parameters<typeof startTestServer>[0] = {}) {
  const server = await startTestServer({ pack: GREED_PACK, ...settings });
  onTestFinished(() => server.stop());
  const guest = (options: ConnectOptions = {}) =>
    connect(server.url, { storage: null, reconnectFor: 0, ...options });
  return {
    ...server,
    guest,
    /** A guest at another address. It needs `trustProxy`. */
    async guestAt(address: string) {
      const fray = await guest();
      Object.assign(fray.colyseus.http.options, { headers: { "x-forwarded-for": address } });
      return fray;
    },
    staff: async (role: "gm" | "admin") => guest({ token: await server.token(role) }),
    logged: (message: string) => server.logs.filter((line) => line.msg === message),
  };
}

export const bossOf = (battle: BattleClient) => battle.units.find(({ name }) => name === "boss")!;

/** Runs a live battle on by some seconds at once. */
export function skip(battle: BattleClient, seconds: number) {
  const { live } = roomOf(battle.roomId);
  for (let tick = 0; tick < seconds * battle.catalog.tickRate; tick++) live.step();
}

export async function lootOf(battle: BattleClient) {
  await eventually(() => {
    if (battle.loot?.pending !== false) throw new Error("no loot has been committed");
  });
  return battle.loot!.items.map(({ item }) => item);
}
