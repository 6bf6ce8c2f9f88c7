/** One line of the report. */
export interface Figure {
  name: string;
  unit: string;
  value: number;
  /** What it is held against, measured in the same run. */
  baseline?: { name: string; value: number };
  /** `value / baseline.value`. */
  ratio?: number;
  /** A bound on the ratio, or on the value where there is no baseline. */
  target?: { atLeast: number } | { atMost: number };
  met?: boolean;
}

export interface BenchOptions {
  rooms: number;
  seconds: number;
  rounds: number;
  minutes: number;
  /** Whether the soak's nodes refuse new battles while their ticks are late, as they do by default. */
  shedLoad: boolean;
  /** Where to write the server's CPU profile. */
  profile?: string;
}

export function figure(written: Omit<Figure, "ratio" | "met">): Figure {
  const { value, baseline, target } = written;
  const ratio = baseline && value / baseline.value;
  const judged = ratio ?? value;
  return {
    ...written,
    ratio,
    met: target && ("atLeast" in target ? judged >= target.atLeast : judged <= target.atMost),
  };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** Runs each in turn, round after round, so that a noisy moment hits all alike. Gives each one's results. */
export async function alternate<Result>(
  rounds: number,
  runs: (() => Result | Promise<Result>)[],
): Promise<Result[][]> {
  const results = runs.map((): Result[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of runs.entries()) results[index]!.push(await run());
  }
  return results;
}

/** Of this whole process so far. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The CPU nanoseconds that one call takes, over `calls` of them. */
export function nanosecondsPer(calls: number, call: () => void): number {
  const before = process.cpuUsage();
  for (let i = 0; i < calls; i++) call();
  const { user, system } = process.cpuUsage(before);
  return ((user + system) * 1000) / calls;
}

/** The median CPU nanoseconds per call of each, after a round to warm up. */
export async function race(rounds: number, runs: [calls: number, call: () => void][]): Promise<number[]> {
  const times = await alternate(
    rounds + 1,
    runs.map(
      ([calls, call]) =>
        () =>
          nanosecondsPer(calls, call),
    ),
  );
  return times.map((each) => median(each.slice(1)));
}

/** Notes in `times` how many milliseconds the work took on the clock. */
export async function timed<Result>(times: number[], work: () => Promise<Result>): Promise<Result> {
  const began = performance.now();
  const result = await work();
  times.push(performance.now() - began);
  return result;
}
