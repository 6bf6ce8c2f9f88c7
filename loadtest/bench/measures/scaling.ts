import { loadPack, packFromData } from "../../../server/src/content/index.ts";
import { applyBuff, type Pack, type PackData } from "../../../server/src/engine/index.ts";
import { figure, race, type BenchOptions, type Figure } from "../figure.ts";
import { SyncedBattle } from "../synced-battle.ts";

type Placed = { x: number; y: number };
interface Written {
  buffs: Record<string, object>;
  arenas: { lair: { width: number; height: number; walls: Placed[]; pillars: Placed[]; regions: Placed[] } };
  encounters: { benchmark: { seats: (Placed & { class: string })[]; spawns: Placed[] } };
}

const { data } = await loadPack();
const IDLE_BUFFS = 100;
const TICKS = 3000;

function variant(change: (written: Written) => void): Pack {
  const copy = structuredClone(data);
  change(copy as unknown as Written);
  return packFromData(copy as PackData, []).pack;
}

/** The benchmark with `count` more buffs that do nothing but count down. */
function withIdleBuffs(pack: Pack, count: number): SyncedBattle {
  const synced = new SyncedBattle(pack);
  const { units } = synced.battle;
  for (let i = 0; i < count; i++)
    applyBuff(units[i % units.length]!, pack.buffs.get(`idle${Math.floor(i / units.length)}`)!);
  return synced;
}

/** The benchmark's units, walls and pillars, repeated over a larger floor. */
export function tiled(columns: number, rows: number): Pack {
  return variant(({ arenas: { lair }, encounters: { benchmark } }) => {
    const spread = <T extends Placed>(things: T[]): T[] =>
      Array.from({ length: columns * rows }, (_, tile) => {
        const x = ((tile % columns) - (columns - 1) / 2) * lair.width;
        const y = (Math.floor(tile / columns) - (rows - 1) / 2) * lair.height;
        return things.map((thing) => ({ ...thing, x: thing.x + x, y: thing.y + y }));
      }).flat();
    const heroes = benchmark.seats.map(({ class: unit, x, y }) => ({ unit, team: 1, x, y }));
    Object.assign(benchmark, { seats: [], spawns: spread([...heroes, ...benchmark.spawns]) });
    Object.assign(lair, {
      walls: spread(lair.walls),
      pillars: spread(lair.pillars),
      regions: spread(lair.regions),
    });
    Object.assign(lair, { width: lair.width * columns, height: lair.height * rows });
  });
}

/** How a tick grows with ten times the idle buffs, and with ten times the units. */
export async function scaling({ rounds }: BenchOptions): Promise<Figure[]> {
  const idle = variant(({ buffs }) => {
    for (let i = 0; i < IDLE_BUFFS; i++) buffs[`idle${i}`] = { duration: "100000s" };
  });
  const battles = [withIdleBuffs(idle, IDLE_BUFFS), withIdleBuffs(idle, 10 * IDLE_BUFFS)];
  const bytes = battles.map((synced) => {
    for (let i = 0; i < TICKS; i++) synced.tick();
    return Array.from({ length: TICKS }, () => synced.tick().length).reduce((a, b) => a + b) / TICKS;
  });
  const [few, many] = await race(
    rounds * 2,
    battles.map((synced) => [TICKS, () => synced.tick()]),
  );

  const [one, ten] = [new SyncedBattle(tiled(1, 1)), new SyncedBattle(tiled(5, 2))];
  const [small, large] = await race(rounds * 2, [
    [TICKS * 2, () => one.tick()],
    [TICKS / 2, () => ten.tick()],
  ]);

  const [some, most] = [new SyncedBattle(tiled(7, 4)), new SyncedBattle(tiled(20, 14))];
  const [hundreds, thousands] = await race(rounds, [
    [TICKS / 5, () => some.tick()],
    [TICKS / 25, () => most.tick()],
  ]);

  const against = (name: string, value: number): Figure["baseline"] => ({ name, value });
  return [
    figure({
      name: "A tick with 1,000 idle buffs",
      unit: "µs",
      value: many! / 1000,
      baseline: against("with 100", few! / 1000),
      target: { atMost: 1.2 },
    }),
    figure({
      name: "A patch with 1,000 idle buffs",
      unit: "B",
      value: bytes[1]!,
      baseline: against("with 100", bytes[0]!),
      target: { atMost: 1 },
    }),
    figure({
      name: "A tick with 170 units",
      unit: "µs",
      value: large! / 1000,
      baseline: against("with 17", small! / 1000),
      target: { atMost: 11 },
    }),
    figure({
      name: "A tick with 4,760 units",
      unit: "µs",
      value: thousands! / 1000,
      baseline: against("with 476", hundreds! / 1000),
      target: { atMost: 11 },
    }),
  ];
}
