import { type LoadedPack, loadPack } from "../content/index.ts";
import { Battle, unknownName } from "../engine/index.ts";
import { playRuns } from "./pool.ts";
import { type Plan, playersTeam } from "./run.ts";
import { type Estimate, mean, pairedChange } from "./statistics.ts";
import { type Balance, Tally } from "./tally.ts";

export interface SimulationOptions extends Plan {
  pack: string;
  /** A second pack, played on the same seeds. */
  compare?: string;
  workers: number;
  onProgress?(done: number, total: number): void;
}

/** One pack's part of a simulation. */
export interface Side {
  /** The pack's path. */
  pack: string;
  /** The team whose wins are counted. */
  team: number;
  balance: Balance;
  /** Each battle's length. */
  lengths: number[];
}

/** The second pack less the first, seed by seed. */
export interface Difference {
  winRate: Estimate;
  seconds: Estimate;
  /** Seeds that only the second pack wins, and only the first. */
  gained: number;
  lost: number;
}

export interface Simulation {
  plan: Plan;
  first: Side;
  compared?: Side & { change: Difference };
}

interface Prepared {
  path: string;
  loaded: LoadedPack;
}

async function prepare(path: string, plan: Plan): Promise<Prepared> {
  const loaded = await loadPack(path);
  const { encounters, items } = loaded.pack;
  const need = (noun: string, table: typeof encounters | typeof items, id: string): void => {
    if (!table.get(id))
      throw new Error(
        `${path}: ${unknownName(
          noun,
          id,
          table.list.map((config) => config.id),
        )}`,
      );
  };
  need("encounter", encounters, plan.encounter);
  const bySlot = new Map<string, string>();
  for (const { item } of plan.gear) {
    need("item", items, item);
    const { slot } = items.get(item)!;
    const rival = bySlot.get(slot);
    if (rival) throw new Error(`${path}: "${rival}" and "${item}" both use the ${slot} slot; name only one`);
    bySlot.set(slot, item);
  }
  if (plan.gear.length > 0 && encounters.get(plan.encounter)!.seats.length === 0)
    throw new Error(`${path}: the encounter has no seat to wear the gear`);
  return { path, loaded };
}

function differenceOf(first: Tally, second: Tally): Difference {
  const onlyWonBy = (one: Tally, other: Tally): number =>
    one.endings.filter((ending, run) => ending === "win" && other.endings[run] !== "win").length;
  const gained = onlyWonBy(second, first);
  const lost = onlyWonBy(first, second);
  return {
    winRate: pairedChange(gained, lost, first.endings.length),
    seconds: mean(second.seconds.map((seconds, run) => seconds - first.seconds[run]!)),
    gained,
    lost,
  };
}

/** Plays an encounter many times. The result depends on the packs and the plan, never on `workers`. */
export async function simulate({
  pack,
  compare,
  workers,
  onProgress,
  ...plan
}: SimulationOptions): Promise<Simulation> {
  // Both are checked first, so that a mistake in the second does not wait for the first's battles.
  const firstPack = await prepare(pack, plan);
  const secondPack = compare === undefined ? undefined : await prepare(compare, plan);
  let done = 0;

  async function play({ path, loaded }: Prepared): Promise<[Side, Tally]> {
    const tally = new Tally(loaded.pack.settings.tickRate);
    for await (const run of playRuns(loaded.pack, { path, hash: loaded.hash, plan }, workers)) {
      tally.add(run);
      onProgress?.(++done, plan.runs * (secondPack ? 2 : 1));
    }
    const team = playersTeam(new Battle(loaded.pack, { seed: 0, encounter: plan.encounter }));
    return [{ pack: path, team, balance: tally.read(), lengths: tally.seconds }, tally];
  }

  const [first, firstTally] = await play(firstPack);
  if (!secondPack) return { plan, first };
  const [second, secondTally] = await play(secondPack);
  return { plan, first, compared: { ...second, change: differenceOf(firstTally, secondTally) } };
}
