/** How often each value was seen. It is plain JSON, so workers can send it and the sums stay exact. */
export type Histogram = Record<number, number>;

export interface Percentiles {
  count: number;
  p50: number | null;
  p95: number | null;
  p99: number | null;
  max: number | null;
}

/** Values keep whole numbers up to 1,000 and two digits above, which bounds the size of a histogram. */
export function record(histogram: Histogram, value: number): void {
  const bucket = value < 1000 ? Math.round(value) : Number(value.toPrecision(2));
  histogram[bucket] = (histogram[bucket] ?? 0) + 1;
}

export function addCounts<Key extends string | number>(
  into: Record<Key, number>,
  from: Record<Key, number>,
): void {
  for (const key in from) into[key] = (into[key] ?? 0) + from[key];
}

export function percentiles(histogram: Histogram): Percentiles {
  const buckets = Object.entries(histogram)
    .map(([value, count]) => ({ value: Number(value), count }))
    .sort((a, b) => a.value - b.value);
  const count = buckets.reduce((sum, bucket) => sum + bucket.count, 0);
  const at = (share: number): number | null => {
    let seen = 0;
    return buckets.find((bucket) => (seen += bucket.count) >= share * count)?.value ?? null;
  };
  return { count, p50: at(0.5), p95: at(0.95), p99: at(0.99), max: at(1) };
}
