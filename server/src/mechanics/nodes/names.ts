import { type Argument, FormulaError, type Linker, unknownName } from "../../engine/index.ts";

/** A name in quotes, which must be one of `known` when the whole pack has been linked. */
export function checkedName(
  name: Argument<string>,
  noun: string,
  link: Linker,
  known: () => ReadonlySet<string>,
): string {
  const { constant } = name;
  if (constant === undefined) throw new FormulaError(`expected the name of a ${noun}, in quotes`);
  const check = (report: (message: string) => void): void => {
    if (!known().has(constant)) report(unknownName(noun, constant, known()));
  };
  // A frozen pack is a finished one, about which the console is asking.
  if (Object.isFrozen(link.pack)) {
    check((message) => {
      throw new FormulaError(message);
    });
  } else {
    // Trees are built in the first round after linking, so this waits for the second.
    link.afterAll(() => link.afterAll(() => check((message) => link.error(message, "undefinedName"))));
  }
  return constant;
}
