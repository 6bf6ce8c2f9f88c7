import { createHash } from "node:crypto";
import type { Loot } from "../../../shared/profile.ts";
import { stackOf } from "../content/problems.ts";
import { Battle, type Pack } from "../engine/index.ts";
import type { UnitTotals } from "../replay/format.ts";
import { Totals } from "../replay/totals.ts";

export interface Plan {
  encounter: string;
  runs: number;
  seed: number;
  /** A battle that lasts this long is stopped, and counted as unfinished. */
  maxSeconds: number;
  /** Worn by every seat of the players' team. */
  gear: Loot[];
}

export type Ending = "win" | "loss" | "draw" | "timeout" | "unfinished";

export interface Run {
  ending: Ending;
  ticks: number;
  hash: string;
  totals: UnitTotals[];
  /** Formulas that gave no number, cascades that were cut and limits that were met. */
  problems: string[];
}

/** Mixed, not added, so that seeds 1 and 2 share no battle. */
export function seedOf(seed: number, run: number): number {
  return createHash("sha256").update(`${seed}:${run}`).digest().readUInt32LE(0);
}

/** Wins are counted for the team of the first seat, or of the first unit where there is no seat. */
export function playersTeam(battle: Battle): number {
  return battle.seats[0]?.team ?? battle.units[0]?.team ?? 1;
}

function dress(battle: Battle, team: number, loadout: Loot[]): void {
  const seats = battle.seats.filter((seat) => seat.team === team);
  for (const { index, unit } of seats) {
    battle.apply({
      type: "takeSeat",
      player: `seat-${index}`,
      name: unit.name,
      class: unit.template.id,
      team,
      loadout,
    });
  }
  for (const { index } of seats) battle.apply({ type: "leaveSeat", player: `seat-${index}` });
}

function endingOf({ outcome }: Battle, team: number): Ending {
  if (!outcome) return "unfinished";
  if (outcome.reason === "timeout" && outcome.winner !== team) return "timeout";
  if (outcome.winner === null) return "draw";
  return outcome.winner === team ? "win" : "loss";
}

function play(battle: Battle, plan: Plan): Run {
  const totals = new Totals(battle);
  const problems = new Set<string>();
  battle.watch({ problem: ({ place, message }) => void problems.add(`${place}: ${message}`) });
  const team = playersTeam(battle);
  if (plan.gear.length > 0) dress(battle, team, plan.gear);
  const lastTick = plan.maxSeconds * battle.pack.settings.tickRate;
  while (!battle.outcome && battle.tick < lastTick) battle.step();
  return {
    ending: endingOf(battle, team),
    ticks: battle.tick,
    hash: battle.hash(),
    totals: totals.read(),
    problems: [...problems],
  };
}

/** One battle of a plan, with every unit played by its tree. */
export function runBattle(pack: Pack, plan: Plan, index: number): Run {
  const seed = seedOf(plan.seed, index);
  let battle: Battle | undefined;
  try {
    battle = new Battle(pack, { seed, encounter: plan.encounter });
    return play(battle, plan);
  } catch (cause) {
    const tick = battle?.tick ?? 0;
    throw new Error(`the battle with seed ${seed} threw in tick ${tick}: ${stackOf(cause)}`, { cause });
  }
}
