// One node's place: a pack, a data folder and a port, which outlast the servers that a test starts there.
import { onTestFinished } from "vitest";
import { connect, type BattleClient } from "../../../client-sdk/src/index.ts";
import type { SettingsInput } from "../../src/ops/index.ts";
import { folderWith } from "../support/packs.ts";
import { spawnServer, startTestServer } from "../support/server.ts";
import { freePort } from "../support/services.ts";
import { PACK } from "./support.ts";

export async function site(files: Record<string, string> = { "pack.yaml": PACK }) {
  const [pack, data, port] = [folderWith(files), folderWith(), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    pack,
    address: { dataDir: data },
    async start(settings: SettingsInput = {}) {
      const server = await startTestServer({ pack, data, port, ...settings });
      onTestFinished(() => server.stop());
      return server;
    },
    async spawn() {
      const server = await spawnServer([pack, "--port", String(port)], { data });
      onTestFinished(async () => void (await server.stop("SIGKILL")));
      return server;
    },
    guest: () => connect(url, { storage: null }),
  };
}

/** It is left when the test ends. */
export function kept(battle: BattleClient) {
  onTestFinished(() => battle.leave());
  return battle;
}

export const PLUG_IN = `
import { defineStep, definePlugin } from "fray-battle-server";
const die = defineStep({ type: "die", description: "Ends the process.", fields: {}, run: () => process.kill(process.pid, "SIGKILL") });
export default definePlugin({ name: "mortal", steps: [die] });
`;
/** Its skill `tempt` kills the node 2 s later. */
export const DOOMED = {
  "mortal.js": PLUG_IN,
  "pack.yaml": `plugins: [./mortal.js]${PACK}`
    .replace("buffs:", "buffs:\n  doom: { effects: [{ type: periodic, every: 2s, do: [{ type: die }] }] }")
    .replace("skills:\n", "skills:\n  tempt: { do: [{ type: applyBuff, buff: doom }] }\n")
    .replace("[curse, slay]", "[curse, slay, tempt]"),
};
