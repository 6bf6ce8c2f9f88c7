import { onTestFinished } from "vitest";
import { bundleOf, type LoadedPack } from "../../../server/src/content/index.ts";
import { hostBattle } from "../../../server/src/offline/index.ts";
import { type OfflineOptions, playOffline } from "../../src/index.ts";

/** The SDK and the host at the two ends of a channel, which copies messages as a worker's does. */
export async function play(loaded: LoadedPack, options: Partial<OfflineOptions>, plugins = []) {
  const { port1, port2 } = new MessageChannel();
  hostBattle(port2, plugins);
  const battle = await playOffline(port1, { pack: JSON.parse(JSON.stringify(bundleOf(loaded))), ...options });
  onTestFinished(() => battle.leave());
  return battle;
}
