import { figure, type BenchOptions, type Figure } from "../figure.ts";
import { startBaseline, startFray } from "../live/contenders.ts";
import { roomCosts, type Cost } from "../live/room-costs.ts";

const ENCOUNTERS = ["dragon-lair", "survival", "capture"];
/** By then the sides have met. */
const SETTLE_MS = 8000;
const WARM_UP_MS = 15_000;

/** The built-in pack's games, with a bot in every seat, beside the plain room and the tuned room. */
export async function modes(options: BenchOptions): Promise<Figure[]> {
  const contenders = await Promise.all([startFray(), startBaseline("plain"), startBaseline("tuned")]);
  const figures: Figure[] = [];
  try {
    for (const encounter of ENCOUNTERS) {
      const bout = { encounter, warmUpMs: WARM_UP_MS, settleMs: SETTLE_MS };
      const [fray, plain, tuned] = (await roomCosts(contenders, bout, options)) as [Cost, Cost, Cost];
      const beside = (what: string, unit: string, key: keyof Cost): Figure[] =>
        Object.entries({ "plain room": plain, "tuned room": tuned }).map(([name, cost]) =>
          figure({
            name: `${encounter}: ${what}`,
            unit,
            value: fray[key],
            baseline: { name, value: cost[key] },
          }),
        );
      figures.push(
        ...beside("CPU per room-second", "ms", "cpu"),
        ...beside("bytes per client", "B/s", "bytes"),
      );
    }
    return figures;
  } finally {
    await Promise.all(contenders.map((contender) => contender.stop()));
  }
}
