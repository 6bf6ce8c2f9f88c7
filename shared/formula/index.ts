export { FormulaError } from "./error.ts";
export { asCondition, asNumber, constant, describeType } from "./expression.ts";
export type { Expression, Language, ValueType } from "./expression.ts";
export { MATH_FUNCTIONS, roundDown, roundHalfUp } from "./operators.ts";
// These two stay out of the package's declarations, since jsep's own do not compile as an ES module.
/** @internal */
export { compileFormula, compileNode } from "./compile.ts";
/** @internal */
export { MAX_FORMULA_LENGTH, parseFormula, printFormula, type FormulaNode } from "./parse.ts";
