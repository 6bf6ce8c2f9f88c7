import { z } from "zod";
import type { Setup } from "../engine/index.ts";

/** Raise it with any change to these shapes, the journal or the fingerprint, and go on reading the old ones. */
export const REPLAY_FORMAT = 1;

/** A battle that outgrows this is still played and rewarded, but its replay stops here. */
export const MAX_JOURNAL_BYTES: number = 32 * 1024 * 1024;

const count = z.int().nonnegative();

export const headerSchema = z.object({
  id: z.string(),
  encounter: z.string().nullable(),
  seed: z.number(),
  /** What a backend made it with. Only the battle that plays it can judge what is inside. */
  setup: z.looseObject({}).pipe(z.custom<Setup>()).optional(),
  /** Milliseconds since 1970. */
  startedAt: z.number().min(0).max(8.64e15),
  tickRate: z.number().positive(),
  rules: z.union([z.number(), z.string()]),
  /** The version of the package that played it. 0.1.0 did not record one. */
  fray: z.string().optional(),
  /** The `SNAPSHOT_VERSION` under which its hashes were taken. Without one they compare with nothing. */
  snapshot: z.number().optional(),
  /** It says that it was played on a player's own machine. Nothing in such a one is to be believed: see `auditRun`. */
  offline: z.boolean().optional(),
  packHash: z.string(),
  plugins: z.array(z.object({ name: z.string(), hash: z.string() })),
});

const skillTotalsSchema = z.object({
  /** The skill, clip, item or set that began the hits. */
  id: z.string(),
  damage: z.number(),
  healing: z.number(),
  hits: count,
  crits: count,
});

const unitTotalsSchema = z.object({
  name: z.string(),
  template: z.string(),
  team: z.number(),
  player: z.string().nullable(),
  /** Ticks alive, summed over the units that share this row. */
  ticks: count,
  damage: z.number(),
  healing: z.number(),
  taken: z.number(),
  deaths: count,
  skills: z.array(skillTotalsSchema),
  buffs: z.array(z.object({ id: z.string(), ticks: count })),
});

export const resultSchema = z.object({
  reason: z.enum(["victory", "timeout", "ended", "runaway", "error"]),
  winner: z.number().nullable(),
  ticks: count,
  /** Of the last state. Null after an error, which leaves a tick half done. */
  hash: z.string().nullable(),
  error: z.string().optional(),
  /** The journal reached its limit before the battle ended. */
  outgrown: z.boolean().optional(),
  /** The encounter's vars as it ended, secret ones too; absent if it declares none. */
  vars: z.record(z.string(), z.number()).optional(),
  teamVars: z.record(z.string(), z.record(z.string(), z.number())).optional(),
  rewards: z.array(
    z.object({
      player: z.string(),
      won: z.boolean(),
      loot: z.array(z.object({ item: z.string(), quality: z.number() })),
    }),
  ),
  totals: z.array(unitTotalsSchema),
});

export type ReplayHeader = z.infer<typeof headerSchema>;
export type BattleResult = z.infer<typeof resultSchema>;
export type UnitTotals = z.infer<typeof unitTotalsSchema>;
export type SkillTotals = z.infer<typeof skillTotalsSchema>;

/** What a replay is made of. */
export interface ReplayParts {
  header: ReplayHeader;
  /** Null if the battle is still running, or its node died. */
  result: BattleResult | null;
  /** The merged data of the pack that it was played on. */
  pack: Record<string, unknown>;
  journal: Uint8Array;
}

/** A player who had a seat. */
export interface RosterEntry {
  player: string;
  name: string;
  /** Null where the battle has no result, and the player left the choice to it. */
  class: string | null;
  team: number | null;
  /** The tick after which they first came. Null if that is past the journal's end. */
  joinedAt: number | null;
  loadout: { item: string; quality: number }[];
}

export interface Replay extends ReplayParts {
  roster: RosterEntry[];
  /** How many ticks and commands the journal holds. */
  ticks: number;
  commands: number;
}
