import type { z } from "zod";
import { isMap } from "../../../shared/is-map.ts";
import { linkRosterInSlices } from "../engine/encounters/setup.ts";
import { LIMITS, type Pack, type Path } from "../engine/index.ts";
import { linkBeside, type LinkedBeside } from "../engine/pack/extension.ts";
import { BackendError } from "./api.ts";
import { BACKEND_LIMITS, matchSchema } from "./schemas.ts";

const MOST_PROBLEMS = 500;
const MOST_IN_MESSAGE = 5;

export function mistakes(found: { path: Path; message: string }[]): BackendError {
  const problems = found
    .slice(0, MOST_PROBLEMS)
    .map(({ path, message }) => ({ path: path.join(".").slice(0, 500), message: message.slice(0, 500) }));
  const first = problems
    .slice(0, MOST_IN_MESSAGE)
    .map(({ path, message }) => (path ? `${path}: ${message}` : message));
  const more = found.length - first.length;
  return new BackendError(422, first.join("; ") + (more > 0 ? `; and ${more} more` : ""), problems);
}

/** Metadata must come back as it was sent, and a 64-bit id has lost its last digits by now. */
function checkNumber(value: number, path: Path): void {
  if (!Number.isFinite(value)) throw mistakes([{ path, message: `must be a finite number, got ${value}` }]);
  if (path[0] === "metadata" && Math.abs(value) > Number.MAX_SAFE_INTEGER)
    throw mistakes([{ path, message: "is too large a number to come back exactly; give it as text" }]);
}

/** Refuses what would take long even to find fault with, and what JSON would change. */
function checkBulk(value: unknown, path: Path): void {
  if (typeof value === "number") checkNumber(value, path);
  if (typeof value !== "object" || value === null) return;
  const { nesting } = LIMITS;
  const { entries } = BACKEND_LIMITS;
  if (path.length >= nesting) throw mistakes([{ path, message: `nested more than ${nesting} levels deep` }]);
  const keys = Object.keys(value);
  if (keys.length > entries && path[0] !== "metadata")
    throw mistakes([
      { path, message: `has ${keys.length} entries; nothing here takes more than ${entries}` },
    ]);
  for (const key of keys) {
    path.push(key);
    checkBulk((value as Record<string, unknown>)[key], path);
    path.pop();
  }
}

/** A body as HTTP would have brought it, within the limits of size. Outside metadata, a null counts as left out. */
export function plainBody(body: unknown): Record<string, unknown> {
  if (!isMap(body)) throw new BackendError(400, "the body must be a JSON object");
  checkBulk(body, []);
  const text = JSON.stringify(body);
  if (Buffer.byteLength(text) > BACKEND_LIMITS.bodyBytes)
    throw new BackendError(413, `the body is larger than ${BACKEND_LIMITS.bodyBytes} bytes`);
  const { metadata } = JSON.parse(text) as Record<string, unknown>;
  const rest = JSON.stringify({ ...body, metadata: undefined }, (_key, value: unknown) => value ?? undefined);
  return { ...JSON.parse(rest), ...(metadata !== undefined && metadata !== null && { metadata }) };
}

/** A player is linked in one go, on the thread that ticks. */
export function checkPlayerSize(player: unknown, path: Path = []): void {
  const { playerBytes } = BACKEND_LIMITS;
  if (Buffer.byteLength(JSON.stringify(player)) > playerBytes)
    throw mistakes([{ path, message: `a player must be at most ${playerBytes} bytes of JSON` }]);
}

/** Throws a 422 with all of a body's mistakes. What would be a warning in a pack is one too, since nobody would read it. */
function faultless<T>({ value, problems }: LinkedBeside<T>): T {
  if (problems.length > 0) throw mistakes(problems);
  return value!;
}

export function checked<T>(pack: Pack, schema: z.ZodType<T>, body: object, encounter?: string): T {
  return faultless(linkBeside(pack, schema, body, encounter));
}

/** The same for a match, pausing after each player. */
export function* checkMatchInSlices(
  pack: Pack,
  body: Record<string, unknown>,
): Generator<void, z.output<typeof matchSchema>> {
  if (Array.isArray(body.players))
    body.players.forEach((player, at) => checkPlayerSize(player, ["players", at]));
  return faultless(yield* linkRosterInSlices(pack, matchSchema, body));
}
