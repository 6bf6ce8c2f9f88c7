import {
  asCondition,
  compileNode,
  constant,
  parseFormula,
  printFormula,
  type Expression,
  type FormulaNode,
} from "../../../../shared/formula/index.ts";
import type { Battle } from "../battle.ts";
import { Context, type Point } from "../context.ts";
import { Linker } from "../pack/linker.ts";
import { emptyScope } from "../pack/scope.ts";
import type { Unit } from "../units/unit.ts";
import { PackLanguage } from "./language.ts";

export type QueryValue = number | boolean | string | Unit | Point | null;

/** A formula about a battle as it is now, in which units go by their names. */
export interface Query {
  value(): QueryValue;
  holds(): boolean;
  /** Each part joined by `&&` that does not hold, with the values of its sides. */
  failures(): { text: string; sides: { text: string; value: QueryValue }[] }[];
}

type Extra = Readonly<Record<string, QueryValue>>;

class QueryLanguage extends PackLanguage {
  private readonly battle: Battle;
  private readonly extra: Extra;

  constructor(battle: Battle, extra: Extra) {
    super(
      new Linker(
        { pack: battle.pack, data: {}, problems: [], finishers: [], errors: 0 },
        ["console"],
        emptyScope(),
      ),
    );
    this.battle = battle;
    this.extra = extra;
  }

  override variable(name: string): Expression<Context> {
    const value = Object.hasOwn(this.extra, name) ? this.extra[name] : this.battle.named(name);
    if (value === undefined) return super.variable(name);
    return typeof value === "object" ? { type: "unit", run: () => value } : constant(value);
  }

  protected override variablesHere(): string[] {
    return [
      ...this.battle.units.map(({ name }) => name),
      ...Object.keys(this.extra),
      ...super.variablesHere(),
    ];
  }
}

/** Compiles what `show` and `expect` take. `extra` adds names, such as `result`. Throws a FormulaError. */
export function compileQuery(battle: Battle, text: string, extra: Extra = {}): Query {
  const language = new QueryLanguage(battle, extra);
  const root = parseFormula(text);
  const whole = compileNode(root, language);
  const ctx = new Context(battle);
  const valueOf = (node: FormulaNode): QueryValue => compileNode(node, language).run(ctx) as QueryValue;

  const failuresOf = (node: FormulaNode): ReturnType<Query["failures"]> => {
    if (valueOf(node)) return [];
    const parts = (node.type === "BinaryExpression" ? [node.left, node.right] : [node]) as FormulaNode[];
    if (node.type === "BinaryExpression" && node.operator === "&&") return parts.flatMap(failuresOf);
    return [
      {
        text: printFormula(node),
        sides: parts.map((part) => ({ text: printFormula(part), value: valueOf(part) })),
      },
    ];
  };
  return {
    value: () => whole.run(ctx) as QueryValue,
    holds: () => asCondition(whole)(ctx),
    failures: () => failuresOf(root),
  };
}
