// Which signals a pack listens for, so that a backend hears of one that it has misspelt.
import { type FormulaNode, parseFormula, printFormula } from "../../../../shared/formula/index.ts";
import type { Pack } from "../pack/pack.ts";

const NAMED = "signal named ";
const ANY = "signal of any name";

/** The only values of `event.name` for which a condition can hold; null if it may for any. */
function namesIn(node: FormulaNode): string[] | null {
  if (node.type !== "BinaryExpression") return null;
  const sides = [node.left, node.right] as FormulaNode[];
  if (node.operator === "==") {
    const literal = sides.find((side) => side.type === "Literal");
    return literal && sides.some((side) => printFormula(side) === "event.name")
      ? [String(literal.value)]
      : null;
  }
  const [left, right] = sides.map(namesIn) as [string[] | null, string[] | null];
  if (node.operator === "&&") return left ?? right;
  return node.operator === "||" && left && right ? [...left, ...right] : null;
}

/** Call it for each effect that listens for signals, with the formula that it filters them by, if it has one. */
export function noteSignalListener({ features }: Pack, condition: unknown): void {
  const names = typeof condition === "string" ? namesIn(parseFormula(condition)) : null;
  for (const feature of names?.map((name) => NAMED + name) ?? [ANY]) features.add(feature);
}

/** Null if something listens whatever the name. */
export function signalNames({ features }: Pack): string[] | null {
  if (features.has(ANY)) return null;
  return [...features].filter((feature) => feature.startsWith(NAMED)).map((name) => name.slice(NAMED.length));
}
