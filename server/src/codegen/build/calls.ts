export type Call = { args: unknown[] } & ({ result: unknown } | { throws: true });

/** A copy as JSON gives it back, in which a schema is its fields. */
export const plain = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value ?? null)) as Value;

/** Calls a function with each list of arguments. */
export function calls<Args extends unknown[]>(
  run: (...args: Args) => unknown,
  cases: NoInfer<Args>[],
): Call[] {
  return cases.map((given) => {
    const args = plain(given);
    try {
      return { args, result: plain(run(...given)) };
    } catch {
      return { args, throws: true };
    }
  });
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
