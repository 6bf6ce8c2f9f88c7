import type { Rating } from "../../../shared/profile.ts";
import type { BattleWrite, Standing } from "./battle-write.ts";
import type { Database } from "./tables.ts";

/** OpenSkill's own start, and the doubt that each match adds so that a rating never stops moving. */
const FIRST = { mu: 25, sigma: 25 / 3 };
const TAU = 25 / 300;
/** Points to one of OpenSkill's, which puts ratings on the scale that Elo has made familiar. */
const SCALE = 60;
export const FIRST_RATING: number = FIRST.mu * SCALE;

/** By encounter. */
export async function readRatings(db: Database, player: string): Promise<Record<string, Rating>> {
  const rows = await db
    .selectFrom("ratings")
    .selectAll()
    .where("player", "=", player)
    .where("matches", ">", 0)
    .execute();
  return Object.fromEntries(
    rows.map(({ encounter, mu, sigma, matches }) => [
      encounter,
      { rating: Math.round(mu * SCALE), deviation: Math.round(sigma * SCALE), matches },
    ]),
  );
}

/** Call it in the transaction that gives the battle its result, which is what makes it count once. */
export async function rateMatch(
  trx: Database,
  { header, result, standings = [] }: BattleWrite,
): Promise<void> {
  const came = standings.filter(({ part }) => part !== "absent");
  // A win over trees alone is worth nothing.
  if (!result || new Set(came.map(({ team }) => team)).size < 2) return;
  const decided = result.reason === "victory" || result.reason === "timeout";
  const encounter = header.encounter ?? "";
  // Most processes that open a store never rate a match, and this takes a while to load.
  const { rate } = await import("openskill");

  // This locks their rows, always in one order, so that results stored on two nodes count one after the other.
  const players = standings.map(({ player }) => player).sort();
  await trx
    .insertInto("ratings")
    .values(players.map((player) => ({ player, encounter, ...FIRST, matches: 0 })))
    .onConflict((conflict) => conflict.columns(["player", "encounter"]).doUpdateSet({ encounter }))
    .execute();
  const rows = await trx
    .selectFrom("ratings")
    .selectAll()
    .where("encounter", "=", encounter)
    .where("player", "in", players)
    .execute();
  const before = new Map(rows.map((row) => [row.player, row]));
  const teams = [...new Set(standings.map(({ team }) => team))];
  const lineups = teams.map((team) => standings.filter((standing) => standing.team === team));
  const skills = lineups.map((lineup) => lineup.map(({ player }) => before.get(player)!));

  // One who walked out has lost, whatever their team did. Ranks count from 1: OpenSkill takes 0 for none.
  const ranksFor = ({ part, team: own }: Standing): number[] =>
    teams.map((team) => ((part === "quit" ? team !== own : team === (result.winner ?? team)) ? 1 : 2));
  for (const standing of came.filter(({ part }) => decided || part === "quit")) {
    const { player, team } = standing;
    const side = teams.indexOf(team);
    const { mu, sigma } = rate(skills, { rank: ranksFor(standing), tau: TAU })[side]![
      lineups[side]!.indexOf(standing)
    ]!;
    // Or they could watch a tree play their seat, and take it only when it is about to win.
    if (standing.part === "late" && mu > before.get(player)!.mu) continue;
    await trx
      .updateTable("ratings")
      .set({ mu, sigma, matches: before.get(player)!.matches + 1 })
      .where("player", "=", player)
      .where("encounter", "=", encounter)
      .execute();
  }
}
