// All that passes between Fray and a studio's backend.
import { z } from "zod";
import { amount, entrantSchema, setupSchema } from "../engine/encounters/setup-config.ts";
import { SIGNAL_NUMBERS } from "../engine/encounters/signal.ts";
import { ref } from "../engine/pack/custom-field.ts";
import { turnoutSchema } from "../replay/turnout.ts";
import { seconds } from "../seconds.ts";

export const BACKEND_LIMITS = {
  bodyBytes: 256 * 1024,
  metadataBytes: 16 * 1024,
  playerBytes: 16 * 1024,
  /** In any one list or map of a body, outside its metadata. */
  entries: 256,
  resultsPerPage: 500,
} as const;

export const idSchema = z
  .string()
  .regex(/^\w[\w.:-]{0,127}$/, "must be 1 to 128 letters, digits and _ . : -, and not begin with . : or -");

const metadata = z
  .unknown()
  .refine(
    (value) => new TextEncoder().encode(JSON.stringify(value)).length <= BACKEND_LIMITS.metadataBytes,
    `must be at most ${BACKEND_LIMITS.metadataBytes} bytes of JSON`,
  );

export const matchSchema = z.strictObject({
  id: idSchema.optional().describe("Makes the call safe to repeat. A new UUID by default."),
  encounter: ref("encounters").describe("One of the pack's encounters, whatever its `access`."),
  seed: z.uint32().optional().describe("A random one by default."),
  ...setupSchema.shape,
  metadata: metadata.optional().describe("Any JSON. It comes back with the result, and no client sees it."),
  startTimeout: z
    .union([z.number(), z.string()])
    .pipe(seconds("1d"))
    .prefault(60)
    .describe("How long it waits for its players: seconds, or text such as `2m`."),
  onTimeout: z
    .enum(["play", "cancel"])
    .default("play")
    .describe("If by then some are absent or not ready: trees `play` the absent, or it is cancelled."),
  spectators: z
    .boolean()
    .default(false)
    .describe("Any player who knows the room's id may watch, not only staff."),
});

export const playerSchema = entrantSchema;

export const signalSchema = z.strictObject({
  id: idSchema.optional().describe("Makes the call safe to repeat."),
  name: z.string().min(1).max(200).describe("`event.name`"),
  numbers: z.array(amount).max(SIGNAL_NUMBERS).default([]).describe("`event.number1` and so on."),
  player: z.string().max(200).optional().describe("Whose unit is `event.target`."),
});

const cursor = z.string().regex(/^\d{1,15}$/, "must be the `next` of an earlier answer");

export const resultsQuerySchema = z.strictObject({
  after: cursor
    .optional()
    .describe("The `next` of the last answer. Without it, from the oldest that is kept."),
  limit: z.coerce.number<number>().int().min(1).max(BACKEND_LIMITS.resultsPerPage).default(100),
});

export const madeMatchSchema = z.object({
  id: z.string(),
  roomId: z.string(),
  tickets: z.record(z.string(), z.string()).describe("By player: the token to join `roomId` with."),
});

export const seatTicketSchema = z.object({
  id: z.string(),
  roomId: z.string(),
  player: z.string(),
  ticket: z.string(),
});

export const playerResultSchema = turnoutSchema.extend({
  won: z.boolean(),
  damage: z.number(),
  healing: z.number(),
  loot: z.array(z.object({ item: z.string(), quality: z.number() })),
});

export const matchResultSchema = z.object({
  id: z.string().describe("The match's id; for a battle that no backend made, the battle's."),
  battle: z.string().describe("The id of its replay."),
  encounter: z.string(),
  metadata: z.unknown(),
  reason: z.enum(["victory", "timeout", "ended", "cancelled", "runaway", "error", "interrupted"]),
  cause: z.string().describe("Why it was cut short, in words; or empty."),
  winner: z.int().nullable().describe("A team."),
  seconds: z.number().describe("Of play."),
  endedAt: z.iso.datetime(),
  vars: z.record(z.string(), z.number()),
  teamVars: z.record(z.string(), z.record(z.string(), z.number())),
  players: z.array(playerResultSchema).describe("Everyone who has had a seat, by team and then by id."),
});

export const matchStatusSchema = z.object({
  id: z.string(),
  status: z.enum(["waiting", "running", "ended", "cancelled"]),
  roomId: z.string(),
  result: matchResultSchema.nullable(),
});

export const resultsPageSchema = z.object({
  results: z.array(matchResultSchema),
  next: cursor.describe("Pass it as `after`, also when `results` is empty."),
});

export const matchEndedSchema = z.object({
  type: z.literal("match.ended"),
  timestamp: z.iso.datetime(),
  data: matchResultSchema,
});

export const refusalSchema = z.object({
  code: z.int().describe("The HTTP status."),
  error: z.string(),
  problems: z
    .array(z.object({ path: z.string().describe("Such as `players.0.class`."), message: z.string() }))
    .optional(),
});

export type MatchRequest = z.input<typeof matchSchema>;
export type PlayerRequest = z.input<typeof playerSchema>;
export type SignalRequest = z.input<typeof signalSchema>;
export type ResultsQuery = z.input<typeof resultsQuerySchema>;
export type MadeMatch = z.output<typeof madeMatchSchema>;
export type SeatTicket = z.output<typeof seatTicketSchema>;
export type PlayerResult = z.output<typeof playerResultSchema>;
export type MatchResult = z.output<typeof matchResultSchema>;
export type MatchStatus = z.output<typeof matchStatusSchema>;
export type ResultsPage = z.output<typeof resultsPageSchema>;
export type MatchEnded = z.output<typeof matchEndedSchema>;
