import { formatPercent, printable, textTable } from "../report/index.ts";
import type { Replay, UnitTotals } from "./format.ts";
import type { TimedCommand } from "./journal.ts";
import type { LogLine } from "./log.ts";
import type { Verdict } from "./verify.ts";

const VERDICTS: Record<Verdict["status"], string> = {
  match: "Match",
  partial: "Unfinished, not verified",
  mismatch: "MISMATCH",
  otherRules: "Other rules, not verified",
  otherPlugins: "Other plug-ins, not verified",
};

function clockOf(ticks: number, tickRate: number): string {
  const hundredths = Math.round((100 * ticks) / tickRate);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

export function logText({ tick, text }: LogLine, tickRate: number): string {
  return `${clockOf(tick, tickRate).padStart(8)} ${String(tick).padStart(6)}  ${printable(text)}`;
}

export function commandText({ tick, command: { type, ...fields } }: TimedCommand, tickRate: number): string {
  const words = Object.entries(fields).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return logText({ tick, text: [type, ...words].join(" ") }, tickRate);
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

/** What the replay itself says of its battle. */
export function summaryText({ header, result, ticks, commands, roster }: Replay): string {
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
  const players = roster.map(({ player, name, class: played, team, loadout }) => {
    const facts = [`${name} (${player})`, played, team !== null && `team ${team}`];
    const gear = loadout.map(({ item, quality }) => `${item} (${quality})`);
    return `Player   ${[...facts, ...gear].filter(Boolean).join(", ")}`;
  });
  return [
    `Battle   ${id}, ${encounter ?? "no encounter"}, seed ${seed}, begun ${new Date(startedAt).toISOString()}${header.offline ? ", offline" : ""}`,
    `Length   ${clockOf(ticks, tickRate)}, ${ticks} ticks, ${commands} commands`,
    ...players,
    `Result   ${ending}`,
    ...loot,
  ]
    .map(printable)
    .join("\n");
}

const MOST_LEFT_OUT = 5;

export function verdictText({ status, message, leftOut }: Verdict): string {
  const more = leftOut.length > MOST_LEFT_OUT ? ` and ${leftOut.length - MOST_LEFT_OUT} more` : "";
  const parts = `Played without what this Fray refuses in its pack: ${leftOut.slice(0, MOST_LEFT_OUT).join(", ")}${more}.`;
  return [`${VERDICTS[status]}: ${message}.`, ...(leftOut.length > 0 ? [parts] : [])]
    .map(printable)
    .join("\n");
}
