import { createHash } from "node:crypto";
import type { Loot } from "../../../shared/profile.ts";
import { stackOf } from "../content/problems.ts";
import { Battle, type BattleProblem, type BattleVars, type Pack, varsOf } from "../engine/index.ts";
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

export interface Run extends BattleVars {
  ending: Ending;
  ticks: number;
  hash: string;
  totals: UnitTotals[];
  /** Formulas that gave no number, cascades that were cut and limits that were met. */
  problems: string[];
}

/** A battle fails the run if this much of its play takes more than this share of that time. */
const JUDGED_SECONDS = 5;
const MOST_OF_A_THREAD = 0.5;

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

/** A battle that a live node would cut, slow or end. */
class Runaway extends Error {}

/** Runs up to a tick, and throws if the battle needs more of a thread than a node would give it. */
function runUntil(battle: Battle, lastTick: number): void {
  const span = JUDGED_SECONDS * battle.pack.settings.tickRate;
  const allowed = JUDGED_SECONDS * 1000 * MOST_OF_A_THREAD;
  for (let since = performance.now(); !battle.outcome && battle.tick < lastTick;) {
    battle.step();
    if (battle.tick % span !== 0) continue;
    const took = performance.now() - since;
    since += took;
    if (took > allowed)
      throw new Runaway(
        `${battle.budget.heaviest ?? "the battle"}: ${JUDGED_SECONDS} s of play took ${Math.round(took)} ms of a thread`,
      );
  }
}

function play(battle: Battle, plan: Plan, problems: ReadonlySet<string>): Run {
  const totals = new Totals(battle);

  const team = playersTeam(battle);
  if (plan.gear.length > 0) dress(battle, team, plan.gear);
  runUntil(battle, plan.maxSeconds * battle.pack.settings.tickRate);
  return {
    ending: endingOf(battle, team),
    ticks: battle.tick,
    hash: battle.hash(),
    totals: totals.read(),
    ...varsOf(battle, { secret: true }),
    problems: [...problems],
  };
}

/** One battle of a plan, with every unit played by its tree. */
export function runBattle(pack: Pack, plan: Plan, index: number): Run {
  const seed = seedOf(plan.seed, index);
  const problems = new Set<string>();
  const problem = ({ kind, place, message }: BattleProblem): void => {
    if (kind === "budget") throw new Runaway(`${place}: ${message}`);
    problems.add(`${place}: ${message}`);
  };
  let battle: Battle | undefined;
  try {
    battle = new Battle(pack, { seed, encounter: plan.encounter, observers: [{ problem }] });
    return play(battle, plan, problems);
  } catch (cause) {
    const tick = battle?.tick ?? 0;
    const fault =
      cause instanceof Runaway
        ? `ran away in tick ${tick}: ${cause.message}`
        : `threw in tick ${tick}: ${stackOf(cause)}`;
    throw new Error(`the battle with seed ${seed} ${fault}`, { cause });
  }
}
