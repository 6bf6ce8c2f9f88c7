import { serialize } from "node:v8";
import { loadPack, packFromData } from "../../../server/src/content/index.ts";
import {
  Battle,
  distanceBetween,
  hashOf,
  type Snapshot,
  type Pack,
  spawn,
} from "../../../server/src/engine/index.ts";
import { alternate, type BenchOptions, figure, type Figure, median, nanosecondsPer } from "../figure.ts";
import { PlayedSiege } from "../played-siege.ts";
import { cave, loadCave, SIDE } from "./map.ts";

const SECOND = 30;
const RULES = {
  buffs: {
    rally: { effects: [{ type: "aura", buff: "rallied", radius: 8 }] },
    rallied: { effects: [{ type: "stat", stat: "attack", add: 5 }] },
  },
  skills: {
    cleave: {
      cooldown: "1s",
      do: [{ type: "damage", amount: 1, to: { of: "enemies", within: 3, count: 5 } }],
    },
  },
  trees: {
    hunt: { type: "target", sight: false, child: { type: "chase", within: 1.5 } },
    cleave: { type: "cast", skill: "cleave" },
  },
  units: {
    prey: {},
    guard: { radius: 0.5, solid: true },
    hound: { radius: 0.5, solid: true, tree: "hunt" },
    soldier: { stats: { maxHp: 1e6 }, tree: "cleave", buffs: ["rally"] },
  },
};

/** Rows of units 1.5 m apart, in a square whose middle is at `x`. */
function square(unit: string, count: number, team: number, x: number): object[] {
  const side = Math.ceil(Math.sqrt(count));
  const along = (nth: number): number => (nth - side / 2) * 1.5;
  return Array.from({ length: count }, (_, i) => ({
    unit,
    team,
    x: x + along(i % side),
    y: along(Math.floor(i / side)),
  }));
}

const CROWDS: [name: string, few: number, spawns: (count: number) => object[]][] = [
  ["solid units on one spot", 500, (count) => [{ unit: "guard", count }]],
  [
    "hunters in two armies 300 m apart",
    500,
    (count) => [-1, 1].flatMap((side) => square("hound", count / 2, 2 + side, side * 150)),
  ],
  [
    "units on one spot with auras and cleaves",
    20,
    (count) => [1, 2].map((team) => ({ unit: "soldier", team, count: count / 2 })),
  ],
];

function packWith(spawns: object[], more: object = {}): Pack {
  const encounters = { crowd: { endless: true, spawns, ...("arenas" in more && { arena: "cave" }) } };
  return packFromData(structuredClone({ ...RULES, ...more, encounters }), []).pack;
}

/** The CPU milliseconds of a tick, over a battle's first three seconds. */
function opening(pack: Pack, battles: number): number {
  const all = Array.from({ length: battles }, () => new Battle(pack, { seed: 1, encounter: "crowd" }));
  const each = all.map((battle) => nanosecondsPer(3 * SECOND, () => battle.step()));
  if (all.some(({ outcome }) => outcome)) throw new Error("a crowd was taken for a runaway");
  return each.reduce((a, b) => a + b) / battles / 1e6;
}

async function tenfold([name, few, spawns]: (typeof CROWDS)[number], rounds: number): Promise<Figure> {
  const [small, large] = [packWith(spawns(few)), packWith(spawns(10 * few))];
  const times = await alternate(rounds + 1, [() => opening(small, 4), () => opening(large, 1)]);
  const [before, value] = times.map((each) => median(each.slice(1))) as [number, number];
  return figure({
    name: `A tick with ${10 * few} ${name}`,
    unit: "ms",
    value,
    baseline: { name: `with ${few}`, value: before },
  });
}

/** A hundred hounds find prey 1 km off in a cave of 2 km, in a process that has never been there. */
async function ways(): Promise<Figure[]> {
  const { data } = await loadCave(cave(), SIDE)();
  const pack = packWith([{ unit: "hound", count: 100, spread: 10 }], { arenas: data.arenas });
  const battle = new Battle(pack, { seed: 1, encounter: "crowd" });
  const hounds = battle.units;
  const prey = spawn(battle, { template: pack.units.get("prey"), x: 700, y: 700 })!;
  const ticks: number[] = [];
  const play = (until: () => boolean): number => {
    while (!until() && battle.tick < 900 * SECOND) ticks.push(nanosecondsPer(1, () => battle.step()) / 1e6);
    return battle.tick / SECOND;
  };
  const setOff = play(() => hounds.every(({ mind }) => mind.walker.left > 0));
  const searching = ticks.splice(0);
  const arrived = play(() => hounds.every(({ body }) => distanceBetween(body, prey.body) < 20));
  return [
    figure({ name: "A hundred cross a cave: until all have set off", unit: "s", value: setOff }),
    figure({ name: "The same: a tick until then", unit: "ms", value: median(searching) }),
    figure({ name: "The same: the dearest of those", unit: "ms", value: Math.max(...searching) }),
    figure({ name: "The same: a tick on the way", unit: "ms", value: median(ticks) }),
    figure({ name: "The same: until all are there", unit: "s", value: arrived, target: { atMost: 899 } }),
  ];
}

async function siege(rounds: number): Promise<Figure[]> {
  const { pack } = await loadPack();
  const played = new PlayedSiege(pack, () => ({ acknowledge() {}, flush() {} }));
  const { battle } = played;
  played.play(15 * SECOND);
  const step = battle.step.bind(battle);
  const ticks: number[] = [];
  battle.step = () => void ticks.push(nanosecondsPer(1, step) / 1e6);
  const checkpoints = Array.from({ length: rounds }, () => {
    played.play(3 * SECOND);
    let snapshot!: Snapshot;
    const taking = nanosecondsPer(1, () => hashOf((snapshot = battle.snapshot()))) / 1e6;
    const copying = nanosecondsPer(1, () => serialize(snapshot)) / 1e6;
    return { taking, copying, bytes: JSON.stringify(snapshot).length };
  });
  const typical = (of: keyof (typeof checkpoints)[number]): number =>
    median(checkpoints.map((one) => one[of]));
  return [
    figure({
      name: "The siege's engine: a tick",
      unit: "ms",
      value: ticks.reduce((a, b) => a + b) / ticks.length,
    }),
    figure({ name: "The same: a snapshot and its hash", unit: "ms", value: typical("taking") }),
    figure({ name: "The same: copying it for the store's thread", unit: "ms", value: typical("copying") }),
    figure({ name: "The same: its size", unit: "MB", value: typical("bytes") / 1e6 }),
  ];
}

/** The engine alone, with crowds at their worst, a long way, and the siege. */
export async function crowds({ rounds }: BenchOptions): Promise<Figure[]> {
  const figures = await siege(rounds);
  for (const crowd of CROWDS) figures.push(await tenfold(crowd, rounds));
  return [...figures, ...(await ways())];
}
