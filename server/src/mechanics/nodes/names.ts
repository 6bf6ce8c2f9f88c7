import { type Argument, FormulaError, type Linker, requireWord, type WordKind } from "../../engine/index.ts";

/** A name in quotes, which the pack must have. */
export function checkedName(name: Argument<string>, kind: WordKind, link: Linker): string {
  if (name.constant === undefined) throw new FormulaError(`expected the name of a ${kind}, in quotes`);
  requireWord(kind, name.constant, link);
  return name.constant;
}
