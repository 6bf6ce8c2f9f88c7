import jsep from "jsep";
import { FormulaError } from "./error.ts";

export type FormulaNode = jsep.CoreExpression;

export const MAX_FORMULA_LENGTH = 2000;

/** `30%` and `2s` become calls to this, since jsep's hooks would change it for the whole process. */
export const SUFFIX_CALL = "$suffix";

// Strings are matched first so that nothing inside them is rewritten. `10%3` stays a remainder.
const SUFFIXED =
  /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?<![\p{L}\p{N}_.$])(\d+\.?\d*|\.\d+)(%(?![\p{L}\p{N}(])|(?:ms|s|t)(?![\p{L}\p{N}_]))/gu;

export function parseFormula(text: string): FormulaNode {
  if (text.length > MAX_FORMULA_LENGTH) {
    throw new FormulaError(`a formula may have ${MAX_FORMULA_LENGTH} characters; this has ${text.length}`);
  }
  const rewritten = text.replace(
    SUFFIXED,
    (_match, quoted: string | undefined, digits: string, suffix: string) =>
      quoted ?? `${SUFFIX_CALL}(${digits},"${suffix}")`,
  );
  try {
    return jsep(rewritten) as FormulaNode;
  } catch (error) {
    const { description } = error as { description?: string };
    if (description?.startsWith("Variable names cannot start with a number")) {
      throw new FormulaError("a number may end only in %, s, ms or t");
    }
    if (/(?<![=!<>])=(?!=)/.test(text) && description?.includes('"="')) {
      throw new FormulaError("write == to compare");
    }
    throw new FormulaError(description ?? "it cannot be read");
  }
}

/** A parsed formula as text again, for messages about one part of it. */
export function printFormula(expression: jsep.Expression, nested = false): string {
  const node = expression as FormulaNode;
  const wrap = (text: string): string => (nested ? `(${text})` : text);
  switch (node.type) {
    case "Literal":
      return node.raw;
    case "Identifier":
      return node.name;
    case "MemberExpression":
      return `${printFormula(node.object, true)}.${printFormula(node.property)}`;
    case "UnaryExpression":
      return node.operator + printFormula(node.argument, true);
    case "BinaryExpression":
      return wrap(`${printFormula(node.left, true)} ${node.operator} ${printFormula(node.right, true)}`);
    case "ConditionalExpression": {
      const [test, yes, no] = [node.test, node.consequent, node.alternate].map((part) =>
        printFormula(part, true),
      );
      return wrap(`${test} ? ${yes} : ${no}`);
    }
    case "CallExpression": {
      const name = printFormula(node.callee);
      if (name === SUFFIX_CALL) return node.arguments.map((part) => part.value as string).join("");
      return `${name}(${node.arguments.map((part) => printFormula(part)).join(", ")})`;
    }
    default:
      return "…";
  }
}
