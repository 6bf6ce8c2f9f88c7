import { loadPack } from "../../../server/src/content/index.ts";
import { distanceBetween, spawn, type Battle } from "../../../server/src/engine/index.ts";
import { Projection, type Viewer } from "../../../server/src/rooms/index.ts";
import { ViewSync } from "../baselines/view-sync.ts";
import { alternate, figure, median, type BenchOptions, type Figure } from "../figure.ts";
import { PlayedSiege, type Sync } from "../played-siege.ts";

/** Until the horde has reached the forts, and the compiler has come to rest. */
export const WARM_UP_SECONDS = 20;
/** The seats of the first fort, and the metres from it beyond which none of them sees. */
const FORT = 10;
const FAR = 75;

export class FraySync implements Sync {
  /** By seat, with the WebSocket header. */
  readonly bytes: number[];
  readonly projection: Projection;
  readonly viewers: Viewer[];

  constructor(battle: Battle) {
    this.projection = new Projection(battle);
    this.viewers = battle.seats.map(({ player }) => this.projection.addViewer(player!));
    this.bytes = battle.seats.map(() => 0);
  }

  acknowledge(seat: number, seq: number, tick: number): void {
    this.projection.acknowledge(seat, seq, tick);
  }

  flush(): void {
    this.projection.flush();
    this.viewers.forEach(
      ({ frame }, seat) => (this.bytes[seat]! += frame!.length + (frame!.length < 126 ? 2 : 4)),
    );
  }
}

function doubleFarMonsters(battle: Battle): void {
  const fort = battle.seats[0]!.unit.body;
  for (const { unit: template, team, x, y, path } of battle.encounter!.spawns)
    if (distanceBetween(fort, { x, y }) > FAR)
      spawn(battle, { template, team, x: x + 1, y })?.mind.takePath(path);
}

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** What it costs to choose, project and encode what each of the siege's 200 players sees, beside the view room. */
export async function interest({ seconds, rounds }: BenchOptions): Promise<Figure[]> {
  const { pack } = await loadPack();
  const { tickRate } = pack.settings;
  const fray = new PlayedSiege(pack, (battle) => new FraySync(battle));
  const stock = new PlayedSiege(pack, (battle) => new ViewSync(battle));
  const doubled = new PlayedSiege(pack, (battle) => (doubleFarMonsters(battle), new FraySync(battle)));
  for (const siege of [fray, stock, doubled]) siege.play(WARM_UP_SECONDS * tickRate);
  for (const { sync } of [fray, doubled]) sync.bytes.fill(0);
  stock.sync.bytes = 0;
  const times = await alternate(
    rounds,
    [fray, stock].map((siege) => () => siege.play(seconds * tickRate)),
  );
  const played = rounds * seconds;
  doubled.play(played * tickRate);
  const { bytes, viewers, projection } = fray.sync;
  const ofFort = (sync: FraySync): number => sum(sync.bytes.slice(0, FORT)) / FORT / played;
  return [
    figure({
      name: "Siege: units in a player's view",
      unit: "",
      value: sum(viewers.map((viewer) => projection.stateOf(viewer).units.size)) / viewers.length,
      target: { atLeast: 60 },
    }),
    figure({
      name: "Siege: interest, projection and encoding",
      unit: "ms a tick",
      value: median(times[0]!),
      baseline: { name: "view room", value: median(times[1]!) },
      target: { atMost: 0.5 },
    }),
    figure({
      name: "Siege: bytes of patches per client",
      unit: "B/s",
      value: sum(bytes) / bytes.length / played,
      baseline: { name: "view room", value: stock.sync.bytes / bytes.length / played },
    }),
    figure({
      name: `Siege: one fort's, among ${doubled.battle.units.length} units`,
      unit: "B/s",
      value: ofFort(doubled.sync),
      baseline: { name: `among ${fray.battle.units.length}`, value: ofFort(fray.sync) },
      target: { atMost: 1.2 },
    }),
  ];
}
