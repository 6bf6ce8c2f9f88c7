/** The normal quantile of a two-sided 95% interval. */
const Z = 1.959963984540054;

export interface Estimate {
  value: number;
  /** The ends of its 95% confidence interval. */
  low: number;
  high: number;
}

/** Wilson's score interval, which stays honest for few trials and near 0 and 1. */
export function proportion(successes: number, trials: number): Estimate {
  const value = successes / trials;
  const centre = (successes + (Z * Z) / 2) / (trials + Z * Z);
  const half = (Z * Math.sqrt(successes * (1 - value) + (Z * Z) / 4)) / (trials + Z * Z);
  return { value, low: successes === 0 ? 0 : centre - half, high: successes === trials ? 1 : centre + half };
}

/**
 * The change in a rate between two trials of each seed, from the seeds that changed side: the adjusted Wald
 * interval for paired data, which adds one to each count so that no change at all still has a width.
 */
export function pairedChange(gained: number, lost: number, pairs: number): Estimate {
  const total = pairs + 2;
  const centre = (gained - lost) / total;
  const half = Z * Math.sqrt(((gained + lost + 2) / total - centre * centre) / total);
  return {
    value: (gained - lost) / pairs,
    low: Math.max(-1, centre - half),
    high: Math.min(1, centre + half),
  };
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** By the normal approximation, so the interval is too narrow for a handful of values. */
export function mean(values: readonly number[]): Estimate {
  const value = sum(values) / values.length;
  const variance = sum(values.map((one) => (one - value) * (one - value))) / Math.max(1, values.length - 1);
  const half = Z * Math.sqrt(variance / values.length);
  return { value, low: value - half, high: value + half };
}

/** The nearest-rank percentile of ascending values. */
export function percentile(sorted: readonly number[], percent: number): number {
  return sorted[Math.max(0, Math.ceil((percent * sorted.length) / 100) - 1)] ?? 0;
}

export interface Spread {
  mean: number;
  min: number;
  p10: number;
  median: number;
  p90: number;
  max: number;
}

export function spread(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (percent: number): number => percentile(sorted, percent);
  return { mean: mean(sorted).value, min: at(0), p10: at(10), median: at(50), p90: at(90), max: at(100) };
}
