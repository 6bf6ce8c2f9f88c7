/** Writes a field that stays absent for as long as it has nothing to say. True if that changed it. */
export function writeText<Field extends string>(
  state: { [Name in Field]?: string | undefined },
  field: Field,
  text: string,
): boolean {
  if (text === (state[field] ?? "")) return false;
  state[field] = text;
  return true;
}
