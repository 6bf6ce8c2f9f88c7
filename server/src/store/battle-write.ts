import { z } from "zod";
import { headerSchema, resultSchema } from "../replay/format.ts";
import type { ResumePoint } from "../replay/recorder.ts";
import { turnoutSchema } from "../replay/turnout.ts";
import type { Tables } from "./tables.ts";

const bytes = z.codec(z.string(), z.custom<Uint8Array>(), {
  decode: (text) => Buffer.from(text, "base64"),
  encode: (data) => Buffer.from(data).toString("base64"),
});

/** A player of a rated match: one who stayed or only dropped, one who walked out, or one who never came. */
const standing = z.object({
  player: z.string(),
  team: z.number(),
  part: z.enum(["played", "late", "quit", "absent"]),
});
export type Standing = z.output<typeof standing>;

/** What a battle has to store since its last write. Storing it twice does no more than storing it once. */
export const battleWriteSchema = z.object({
  header: headerSchema,
  /** Milliseconds since 1970. */
  at: z.number(),
  ticks: z.number(),
  /** The pack's deflated JSON, in a battle's first write. */
  pack: bytes.optional(),
  journal: z.array(z.object({ position: z.number(), bytes })),
  /** The players whose totals changed. */
  players: z.array(
    z.object({
      player: z.string(),
      damage: z.number(),
      healing: z.number(),
      turnout: turnoutSchema.optional(),
    }),
  ),
  result: resultSchema.optional(),
  /** With a result: no person had a real part in it. */
  idle: z.boolean().optional(),
  /** With the result of a rated match. */
  standings: z.array(standing).optional(),
  /** With a result: why the battle was cut short. */
  cause: z.string().optional(),
  /** With a result: its loot goes into no inventory. */
  onlyReported: z.boolean().optional(),
  /** The battle's epoch as its writer knows it. Without one the battle cannot move. */
  epoch: z.number().optional(),
});

export interface BattleWrite extends z.output<typeof battleWriteSchema> {
  /** What a resume needs. These are never spooled. */
  room?: Omit<Tables["rooms"], "battle" | "cause">;
  checkpoint?: ResumePoint;
}

export function mergeWrites(older: BattleWrite | undefined, newer: BattleWrite): BattleWrite {
  if (!older) return newer;
  const players = new Map([...older.players, ...newer.players].map((totals) => [totals.player, totals]));
  return {
    ...newer,
    pack: older.pack,
    checkpoint: newer.checkpoint ?? older.checkpoint,
    journal: [...older.journal, ...newer.journal],
    players: [...players.values()],
  };
}

/** An item's id says where it came from, so that a grant that is repeated names the same rows. */
export function lootId(battle: string, reward: number, roll: number): string {
  return `${battle}.${reward}.${roll}`;
}
