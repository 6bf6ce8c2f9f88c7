import { createRequire } from "node:module";
import { Battle, compilePack, defineNode, spawn, SUCCESS } from "../../../server/src/engine/index.ts";
import { builtIns } from "../../../server/src/mechanics/index.ts";
import { figure, race, type BenchOptions, type Figure } from "../figure.ts";

interface Boss {
  hp: number;
  maxHp: number;
  mana: number;
  shield: number;
}

/** Seven guarded branches and a last resort: with the root, 23 nodes. Each guard is written for both libraries. */
const GUARDS: [formula: string, holds: (boss: Boss) => boolean][] = [
  ["owner.hp < 10% * owner.maxHp", (boss) => boss.hp < 0.1 * boss.maxHp],
  ["owner.shield > 0", (boss) => boss.shield > 0],
  ["owner.hp < 30% * owner.maxHp", (boss) => boss.hp < 0.3 * boss.maxHp],
  ["owner.hp < 50% * owner.maxHp", (boss) => boss.hp < 0.5 * boss.maxHp],
  ["owner.mana > 80", (boss) => boss.mana > 80],
  ["owner.mana > 40", (boss) => boss.mana > 40],
  ["owner.hp < 90% * owner.maxHp", (boss) => boss.hp < 0.9 * boss.maxHp],
];
/** The hp and mana of successive decisions, which end in different branches. */
const SITUATIONS = [
  [1000, 0],
  [800, 0],
  [1000, 50],
  [400, 0],
  [1000, 0],
  [950, 90],
  [50, 0],
  [1000, 0],
] as const;

function situate(boss: Boss, turn: number): void {
  const situation = SITUATIONS[turn & 7]!;
  boss.hp = situation[0];
  boss.mana = situation[1];
}

function frayDecision(): () => void {
  const act = { type: "act" };
  const leaf = defineNode({ ...act, description: "Succeeds.", fields: {}, build: () => () => SUCCESS });
  const branches = GUARDS.map(([is]) => ({ type: "sequence", children: [{ type: "condition", is }, act] }));
  const trees = { boss: { type: "selector", children: [...branches, act] } };
  const pack = compilePack({ trees, units: { boss: { tree: "boss" } } }, [
    ...builtIns,
    { name: "bench", nodes: [leaf] },
  ]).pack!;
  const boss = spawn(new Battle(pack, { seed: 1 }), { template: pack.units.get("boss") })!;
  let turn = 0;
  return () => {
    situate(boss, turn++);
    boss.mind.think();
  };
}

/** The little of behavior3js that is used here; it comes without types. */
interface Behavior3 {
  SUCCESS: number;
  FAILURE: number;
  Condition: new () => object;
  Action: new () => object;
  Sequence: new (options: { children: object[] }) => object;
  Priority: new (options: { children: object[] }) => object;
  Blackboard: new () => object;
  BehaviorTree: new () => { root: object; tick(target: Boss, blackboard: object): number };
}

function behavior3Decision(): () => void {
  const b3 = createRequire(import.meta.url)("behavior3js") as Behavior3;
  const act = (): object => Object.assign(new b3.Action(), { tick: () => b3.SUCCESS });
  const branches = GUARDS.map(([, holds]) => {
    const tick = ({ target }: { target: Boss }): number => (holds(target) ? b3.SUCCESS : b3.FAILURE);
    return new b3.Sequence({ children: [Object.assign(new b3.Condition(), { tick }), act()] });
  });
  const tree = Object.assign(new b3.BehaviorTree(), {
    root: new b3.Priority({ children: [...branches, act()] }),
  });
  const blackboard = new b3.Blackboard();
  const boss: Boss = { hp: 1000, maxHp: 1000, mana: 0, shield: 0 };
  let turn = 0;
  return () => {
    situate(boss, turn++);
    tree.tick(boss, blackboard);
  };
}

export async function tree({ rounds }: BenchOptions): Promise<Figure[]> {
  const [fray, peer] = await race(rounds * 2, [
    [500_000, frayDecision()],
    [100_000, behavior3Decision()],
  ]);
  const baseline = { name: "behavior3js", value: peer! };
  return [
    figure({
      name: "A decision of a 23-node tree",
      unit: "ns",
      value: fray!,
      baseline,
      target: { atMost: 1 / 6 },
    }),
  ];
}
