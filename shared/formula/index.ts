export { compileFormula, compileNode } from "./compile.ts";
export { asCondition, asNumber, constant, describeType } from "./expression.ts";
export type { Expression, Language, ValueType } from "./expression.ts";
export { MATH_FUNCTIONS, roundDown, roundHalfUp } from "./operators.ts";
export { FormulaError, MAX_FORMULA_LENGTH, parseFormula, printFormula, type FormulaNode } from "./parse.ts";
