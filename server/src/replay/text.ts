import { formatPercent, printable, textTable } from "../report/index.ts";
import type { Replay, UnitTotals } from "./format.ts";
import type { LogLine } from "./log.ts";
import type { Verdict } from "./verify.ts";

const VERDICTS: Record<Verdict["status"], string> = {
  match: "Match",
  partial: "Unfinished",
  mismatch: "MISMATCH",
  otherRules: "Other rules, not played",
  otherPlugins: "Other plug-ins, not played",
};

function clockOf(ticks: number, tickRate: number): string {
  const hundredths = Math.round((100 * ticks) / tickRate);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

export function logText({ tick, text }: LogLine, tickRate: number): string {
  return `${clockOf(tick, tickRate).padStart(8)} ${String(tick).padStart(6)}  ${printable(text)}`;
}

export function totalsText(totals: readonly UnitTotals[]): string {
  const units = totals.map((unit) => [
    unit.name,
    unit.template,
    unit.team,
    unit.damage,
    unit.healing,
    unit.taken,
    unit.deaths,
  ]);
  const skills = totals.flatMap(({ name, skills }) =>
    skills
      .toSorted((a, b) => b.damage + b.healing - a.damage - a.healing)
      .map(({ id, damage, healing, hits, crits }) => [name, id, damage, healing, hits, crits]),
  );
  const buffs = totals.flatMap((unit) =>
    unit.buffs
      .toSorted((a, b) => b.ticks - a.ticks)
      .map(({ id, ticks }) => [unit.name, id, formatPercent(ticks / (unit.ticks || 1))]),
  );
  return [
    textTable(["Unit", "Template", "Team", "Damage", "Healing", "Taken", "Deaths"], units),
    skills.length > 0 && textTable(["Unit", "Skill", "Damage", "Healing", "Hits", "Crits"], skills),
    buffs.length > 0 && textTable(["Unit", "Buff", "Uptime"], buffs),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function summaryText({ header, result, ticks, commands }: Replay, verdict: Verdict): string {
  const { id, encounter, seed, startedAt, tickRate } = header;
  const winner = result && result.winner !== null ? `, team ${result.winner} wins` : "";
  const ending = result
    ? `${result.reason}${winner}${result.error === undefined ? "" : `: ${result.error}`}`
    : "none";
  const loot = (result?.rewards ?? [])
    .filter((reward) => reward.loot.length > 0)
    .map(
      ({ player, loot }) =>
        `Loot     ${player}: ${loot.map(({ item, quality }) => `${item} (${quality})`).join(", ")}`,
    );
  return [
    `Battle   ${id}, ${encounter ?? "no encounter"}, seed ${seed}, begun ${new Date(startedAt).toISOString()}`,
    `Length   ${clockOf(ticks, tickRate)}, ${ticks} ticks, ${commands} commands`,
    `Result   ${ending}`,
    ...loot,
    `${VERDICTS[verdict.status]}: ${verdict.message}.`,
  ]
    .map(printable)
    .join("\n");
}
