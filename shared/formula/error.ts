/** A mistake in a formula, found when it is compiled. */
export class FormulaError extends Error {}
