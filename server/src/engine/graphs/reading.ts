import { type FormulaNode, parseFormula } from "../../../../shared/formula/index.ts";

/** Whether a formula uses one of these names, as a variable, a function or a member. */
export function reads(formula: string, names: readonly string[]): boolean {
  const parts = new Set<object>([parseFormula(formula)]);
  for (const part of parts) {
    if (isNamed(part as FormulaNode, names)) return true;
    for (const child of Object.values(part))
      if (typeof child === "object" && child !== null) parts.add(child);
  }
  return false;
}

/** Whether a formula is false for certain while all of these variables and functions are. */
export function requires(formula: string, names: readonly string[]): boolean {
  const needs = (node: FormulaNode): boolean => {
    if (node.type === "CallExpression") return isNamed(node.callee as FormulaNode, names);
    if (node.type !== "BinaryExpression") return isNamed(node, names);
    const sides = [node.left, node.right] as FormulaNode[];
    return node.operator === "&&" ? sides.some(needs) : node.operator === "||" && sides.every(needs);
  };
  return needs(parseFormula(formula));
}

function isNamed(node: FormulaNode, names: readonly string[]): boolean {
  return node.type === "Identifier" && names.includes(node.name);
}
