/** A replay that cannot be read or played. Its message says why. */
export class ReplayError extends Error {
  override name = "ReplayError";
}
