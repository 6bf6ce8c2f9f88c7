import { describe, expect, test } from "vitest";
import {
  Battle,
  compilePack,
  defineFunction,
  defineNode,
  explainTree,
  FAILURE,
  type Plugin,
  RUNNING,
  spawn,
  type Status,
  SUCCESS,
  z,
} from "../../src/engine/index.ts";
import { builtIns } from "../../src/mechanics/index.ts";

const STATUSES: Record<string, Status> = { S: SUCCESS, F: FAILURE, R: RUNNING };
const LETTERS = { succeeded: "S", failed: "F", running: "R", halted: "H" };

/** Runs a tree whose leaves follow scripts, one letter a tick, and gives what was ticked and halted. */
function trace(tree: object, scripts: Record<string, string>) {
  const ticks = Object.values(scripts)[0]!.length;
  const ticked = Object.fromEntries(Object.keys(scripts).map((id) => [id, Array<string>(ticks).fill("-")]));
  const log: string[] = [];
  const play = (id: string, tick: number) => {
    log.push(`tick ${id}`);
    const letter = scripts[id]![tick - 1]!;
    ticked[id]![tick - 1] = letter === "-" || ticked[id]![tick - 1] !== "-" ? "!" : letter;
    return STATUSES[letter] ?? FAILURE;
  };
  const scripted: Plugin = {
    name: "scripted",
    nodes: [
      defineNode({
        type: "leaf",
        description: "",
        fields: { id: z.string() },
        build({ id }, node) {
          node.onHalt(() => log.push(`halt ${id}`));
          return (mind) => play(id, mind.now);
        },
      }),
    ],
    functions: [
      defineFunction({
        name: "A",
        description: "",
        parameters: [],
        returns: "boolean",
        compile: () => (ctx) => play("A", ctx.battle.tick) === SUCCESS,
      }),
    ],
  };
  const { pack, problems } = compilePack({ trees: { tree }, units: { u: { tree: "tree" } } }, [
    ...builtIns,
    scripted,
  ]);
  expect(problems).toEqual([]);
  const battle = new Battle(pack!, { seed: 1 });
  const unit = spawn(battle, { template: pack!.units.get("u") })!;
  let root = "";
  for (let tick = 0; tick < ticks; tick++) {
    battle.step();
    root += LETTERS[explainTree(unit)!.states.n0!];
  }
  expect(Object.fromEntries(Object.entries(ticked).map(([id, row]) => [id, row.join("")]))).toEqual(scripts);
  return { root, halts: log.filter((line) => line.startsWith("halt")).map((line) => line.slice(5)), log };
}

const [A, B, C] = ["A", "B", "C"].map((id) => ({ type: "leaf", id })) as [object, object, object];
const of = (type: string, ...children: object[]) => ({ type, children });
const over = (type: string, child: object, fields = {}) => ({ type, child, ...fields });

type Row = [title: string, tree: object, leaves: Record<string, string>, root: string, halts: string[]];

function expectTrace(...[, tree, leaves, root, halts]: Row) {
  expect(trace(tree, leaves)).toMatchObject({ root, halts });
}

describe("the traces of BehaviorTree.CPP 4.10", () => {
  test.each<Row>([
    ["a sequence resumes", of("sequence", A, B), { A: "S--S", B: "RRFS" }, "RRFS", []],
    ["while halts its node", { ...B, while: "A()" }, { A: "SSFF", B: "RR--" }, "RRFF", ["B"]],
    ["a selector pre-empts", of("selector", A, B), { A: "FRRF", B: "R--R" }, "RRRR", ["B"]],
    [
      "a halt passes through a decorator",
      of("selector", A, of("sequence", B, over("invert", C))),
      { A: "FSF", B: "S-S", C: "R-R" },
      "RSR",
      ["C"],
    ],
    [
      "only what runs is halted",
      { ...of("sequence", B, C), while: "A()" },
      { A: "SSF", B: "RS-", C: "-R-" },
      "RRF",
      ["C"],
    ],
    [
      "a parallel of two",
      { ...of("parallel", A, B, C), succeed: 2 },
      { A: "S--", B: "RRS", C: "RR-" },
      "RRS",
      ["C"],
    ],
    [
      "a parallel of all works again",
      of("parallel", A, B, C),
      { A: "S-S", B: "RFS", C: "R-S" },
      "RFS",
      ["C"],
    ],
  ])("%s", (...row) => expectTrace(...row));
});

describe("decorators and guards", () => {
  test.each<Row>([
    ["invert", over("invert", A), { A: "SFR" }, "FSR", []],
    ["repeat counts successes", over("repeat", A, { times: 2 }), { A: "SRSSFSS" }, "RRSRFRS", []],
    ["retry counts failures", over("retry", A, { times: 2 }), { A: "FRFFSFF" }, "RRFRSRF", []],
    ["timeout halts, and starts again", over("timeout", A, { after: "2t" }), { A: "RR-RS" }, "RRFRS", ["A"]],
    ["if is checked on entry only", { ...B, if: "A()" }, { A: "FS--F", B: "-RRS-" }, "FRRSF", []],
    ["cooldown counts from a success", { ...A, cooldown: "3t" }, { A: "FRS--S" }, "FRSFFS", []],
    ["once waits for a success", { ...A, once: true }, { A: "FRS--" }, "FRSFF", []],
    [
      "a halt spends neither once nor a cooldown",
      of("selector", A, { ...B, once: true, cooldown: "1s" }),
      { A: "FSFF", B: "R-S-" },
      "RSSF",
      ["B"],
    ],
    [
      "a halted repeat forgets its count",
      of("selector", A, over("repeat", B, { times: 2 })),
      { A: "FSFF", B: "S-SS" },
      "RSRS",
      [],
    ],
    ["a selector forgets a child that has ended", of("selector", A, B), { A: "FFS", B: "RS-" }, "RSS", []],
    [
      "random stays with its child",
      { ...of("random", A, B), weights: [0, 1] },
      { A: "---", B: "RRF" },
      "RRF",
      [],
    ],
  ])("%s", (...row) => expectTrace(...row));
});

test("the new branch is ticked before the old one is halted", () => {
  expect(trace(of("selector", A, B), { A: "FR", B: "R-" }).log.slice(-2)).toEqual(["tick A", "halt B"]);
});
