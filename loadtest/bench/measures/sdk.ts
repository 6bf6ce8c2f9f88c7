import { setImmediate as nextTurn } from "node:timers/promises";
import { createBirpc } from "birpc";
import { type OfflineBattle, playOffline } from "../../../client-sdk/src/index.ts";
import { bundleOf, loadPack } from "../../../server/src/content/index.ts";
import type { Pack } from "../../../server/src/engine/index.ts";
import { catalogOf } from "../../../server/src/rooms/index.ts";
import type { OfflineGuest, Port } from "../../../shared/offline.ts";
import { alternate, type BenchOptions, cpuMs, figure, type Figure, median } from "../figure.ts";
import { PlayedSiege } from "../played-siege.ts";
import { SyncedBattle } from "../synced-battle.ts";
import { FraySync, WARM_UP_SECONDS } from "./interest.ts";
import { tiled } from "./scaling.ts";

const CLIENTS = 20;
const PATCHES = 300;

/** What one client is sent: the whole state, and then its patches. */
type Tape = Uint8Array[];

const loaded = await loadPack();

function watchedTapes(pack: Pack): Tape[] {
  const synced = new SyncedBattle(pack);
  // Each begins with a byte that names its message.
  const tape = [
    new Uint8Array(synced.first),
    ...Array.from({ length: PATCHES }, () => new Uint8Array(synced.tick())),
  ];
  return Array<Tape>(CLIENTS).fill(tape.map((bytes) => Uint8Array.of(0, ...bytes)));
}

function siegeTapes(): Tape[] {
  const siege = new PlayedSiege(loaded.pack, (battle) => new FraySync(battle));
  siege.play(WARM_UP_SECONDS * loaded.pack.settings.tickRate);
  const { projection, viewers } = siege.sync;
  const chosen = viewers.filter((_, seat) => seat % (viewers.length / CLIENTS) === 0);
  const tapes = chosen.map((viewer) => [new Uint8Array(projection.fullState(viewer))]);
  for (let patch = 0; patch < PATCHES; patch++) {
    siege.play(1);
    chosen.forEach(({ frame }, nth) => tapes[nth]!.push(new Uint8Array(frame!.payload)));
  }
  return tapes;
}

/** A client whose worker is a stand-in that has only a first state to give. */
async function clientOf(state: Uint8Array): Promise<[OfflineBattle, (patch: Uint8Array) => void]> {
  let toHost: (data: unknown) => void;
  let toClient: (event: { type: string; data: unknown }) => void;
  const port: Port = {
    postMessage: (data) => toHost(data),
    addEventListener: (type, listener) => void (type === "message" && (toClient = listener)),
  };
  const host = {
    begin: () => ({ catalog: catalogOf(loaded), state }),
    ping() {},
    leave: () => guest.over.asEvent(new Uint8Array(), null),
  };
  const guest = createBirpc<OfflineGuest, object>(host, {
    post: (data) => toClient({ type: "message", data }),
    on: (listener) => void (toHost = listener),
  });
  const battle = await playOffline(port, { pack: bundleOf(loaded), encounter: "benchmark" });
  return [battle, (patch) => void guest.patch.asEvent(patch)];
}

/** The CPU microseconds of one patch, with the clients taking turns. */
async function play(tapes: Tape[]): Promise<number> {
  const clients = await Promise.all(tapes.map(([state]) => clientOf(state!)));
  let heard = 0;
  for (const [battle] of clients) battle.on("tick", () => heard++);
  const before = cpuMs();
  for (let patch = 1; patch <= PATCHES; patch++) {
    clients.forEach(([, send], nth) => send(tapes[nth]![patch]!));
    await nextTurn();
  }
  const took = cpuMs() - before;
  if (heard !== CLIENTS * PATCHES) throw new Error(`the clients heard only ${heard} patches`);
  await Promise.all(clients.map(([battle]) => battle.leave()));
  return (1000 * took) / heard;
}

/** What it costs the SDK to decode a recorded patch, bring its views up to date and raise its events. */
export async function sdk({ rounds }: BenchOptions): Promise<Figure[]> {
  const recordings = [watchedTapes(tiled(1, 1)), watchedTapes(tiled(5, 2)), siegeTapes()];
  const times = await alternate(
    rounds + 1,
    recordings.map((tapes) => () => play(tapes)),
  );
  const [small, large, siege] = times.map((each) => median(each.slice(1))) as [number, number, number];
  return [
    figure({
      name: "The SDK applying a patch, with 170 units",
      unit: "µs",
      value: large,
      baseline: { name: "with 17", value: small },
    }),
    figure({ name: "The same, with a player's view of the siege", unit: "µs", value: siege }),
  ];
}
