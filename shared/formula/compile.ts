import type jsep from "jsep";
import {
  asCondition,
  asNumber,
  constant,
  describeType,
  type Expression,
  type Language,
} from "./expression.ts";
import { BINARY_OPERATORS, mathCall } from "./operators.ts";
import { FormulaError } from "./error.ts";
import { parseFormula, SUFFIX_CALL, type FormulaNode } from "./parse.ts";

/** Checks a formula and turns it into closures. Names reach only what `language` hands out. */
export function compileFormula<C>(text: string, language: Language<C>): Expression<C> {
  return compileNode(parseFormula(text), language);
}

export function compileNode<C>(expression: jsep.Expression, language: Language<C>): Expression<C> {
  const node = expression as FormulaNode;
  const part = (child: jsep.Expression): Expression<C> => compileNode(child, language);
  switch (node.type) {
    case "Literal":
      if (node.value === null || node.value instanceof RegExp)
        throw new FormulaError(`${node.raw} is not a value`);
      return constant(node.value);
    case "Identifier":
      return language.variable(node.name);
    case "MemberExpression":
      if (node.computed) throw new FormulaError("write a.b, not a[b]");
      return language.member(part(node.object), (node.property as jsep.Identifier).name);
    case "UnaryExpression":
      return unary(node.operator, part(node.argument));
    case "BinaryExpression": {
      const operator = BINARY_OPERATORS.get(node.operator);
      if (!operator) {
        const known = [...BINARY_OPERATORS.keys()].join(" ");
        throw new FormulaError(`there is no operator ${node.operator}; there are ${known}`);
      }
      const [left, right] = [part(node.left), part(node.right)];
      return folded(operator(left, right), [left, right]);
    }
    case "ConditionalExpression":
      return conditional(part(node.test), part(node.consequent), part(node.alternate), language);
    case "CallExpression": {
      if (node.callee.type !== "Identifier") throw new FormulaError("only a function can be called");
      const { name } = node.callee as jsep.Identifier;
      const args = (): Expression<C>[] => node.arguments.map(part);
      return call(name, language.inside?.(name, args) ?? args(), language);
    }
    case "Compound":
      throw new FormulaError(
        node.body.length === 0 ? "it is empty" : "an operator is missing between two values",
      );
    default:
      throw new FormulaError("lists and `this` have no place in a formula");
  }
}

/** Works a pure expression out at load when all its parts are known. */
function folded<C>(expression: Expression<C>, parts: Expression<C>[]): Expression<C> {
  if (parts.some((part) => part.constant === undefined)) return expression;
  return constant(expression.run(undefined as C) as number | boolean | string);
}

function unary<C>(operator: string, argument: Expression<C>): Expression<C> {
  if (operator === "!") {
    const holds = asCondition(argument);
    return folded({ type: "boolean", run: (ctx) => !holds(ctx) }, [argument]);
  }
  if (operator !== "-" && operator !== "+") throw new FormulaError(`there is no operator ${operator}`);
  const value = asNumber(argument);
  return folded({ type: "number", run: operator === "-" ? (ctx) => 0 - value(ctx) : value }, [argument]);
}

function conditional<C>(
  test: Expression<C>,
  yes: Expression<C>,
  no: Expression<C>,
  language: Language<C>,
): Expression<C> {
  if (yes.type !== no.type && [yes, no].every(({ type }) => type === "number" || type === "boolean")) {
    const counted = (side: Expression<C>): Expression<C> =>
      folded({ type: "number", run: asNumber(side) }, [side]);
    return conditional(test, counted(yes), counted(no), language);
  }
  if (yes.type !== no.type) {
    const [here, there] = [yes, no].map((side) => language.convert?.(side, "place"));
    if (here && there) return conditional(test, here, there, language);
    throw new FormulaError(
      `one side of ?: is ${describeType(yes.type)} and the other ${describeType(no.type)}`,
    );
  }
  const [holds, a, b] = [asCondition(test), yes.run, no.run];
  return folded({ type: yes.type, run: (ctx) => (holds(ctx) ? a(ctx) : b(ctx)) }, [test, yes, no]);
}

function call<C>(name: string, args: Expression<C>[], language: Language<C>): Expression<C> {
  if (name === SUFFIX_CALL) {
    const suffix = args[1]?.constant;
    const divisor = suffix === "%" ? 100 : suffix === "ms" ? 1000 : suffix === "t" ? language.tickRate : 1;
    return constant(Number(args[0]?.constant) / divisor);
  }
  const math = mathCall(name, args);
  return math ? folded(math, args) : language.call(name, args);
}
