import { setTimeout as sleep } from "node:timers/promises";
import { Decoder } from "@colyseus/schema";
import { Mirror } from "../../../client-sdk/src/mirror.ts";
import { loadPack } from "../../../server/src/content/index.ts";
import { catalogOf } from "../../../server/src/rooms/index.ts";
import { BattleState } from "../../../shared/wire/index.ts";
import { figure, type BenchOptions, type Figure } from "../figure.ts";
import { liveHeap } from "../heap.ts";
import { startFray, withRooms } from "../live/contenders.ts";
import { SyncedBattle } from "../synced-battle.ts";

const MB = 1024 * 1024;
/** "Back to where it started" and "flat", allowing for code that the compiler has kept. */
const FLAT = { atMost: 1.05 };
const AT_ONCE = 10;

async function liveServer(rooms: number): Promise<Figure[]> {
  const fray = await startFray();
  const churn = async (count: number): Promise<number> => {
    for (let opened = 0; opened < count; opened += AT_ONCE)
      await Promise.all(Array.from({ length: AT_ONCE }, fray.openEmpty));
    await sleep(6000);
    return (await fray.server.ask("heap")) / MB;
  };
  try {
    await withRooms(fray, rooms, () => sleep(5000));
    const start = await churn(300);
    const after = await churn(1000);
    const full = await withRooms(fray, rooms, async () => {
      await sleep(12_000);
      return (await fray.server.ask("heap")) / MB;
    });
    return [
      figure({
        name: "Heap per room, with its 8 clients",
        unit: "MB",
        value: (full - after) / rooms,
        target: { atMost: 1 },
      }),
      figure({
        name: "Heap after 1,000 rooms come and go",
        unit: "MB",
        value: after,
        baseline: { name: "before", value: start },
        target: FLAT,
      }),
    ];
  } finally {
    await fray.stop();
  }
}

/** One battle and one client's copy of it, in this process. */
async function simulatedHour(): Promise<Figure> {
  const loaded = await loadPack();
  const synced = new SyncedBattle(loaded.pack);
  const decoder = new Decoder(new BattleState());
  decoder.decode(synced.first);
  const mirror = new Mirror(catalogOf(loaded), () => decoder.state.tick, true);
  const heapAt = (minute: number): number => {
    while (synced.battle.tick < minute * 60 * loaded.pack.settings.tickRate) {
      decoder.decode(synced.tick());
      mirror.read(decoder.state, true);
    }
    return liveHeap() / MB;
  };
  const early = heapAt(5);
  const grown = heapAt(65) - early;
  if (mirror.units.list.length !== synced.battle.units.length)
    throw new Error("the client lost track of the battle");
  return figure({
    name: "Heap grown in a simulated hour, server and client",
    unit: "MB",
    value: grown,
    target: { atMost: 0.5 },
  });
}

export async function memory({ rooms }: BenchOptions): Promise<Figure[]> {
  return [...(await liveServer(rooms)), await simulatedHour()];
}
