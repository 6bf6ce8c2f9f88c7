// Math.pow may differ between machines in its last bit, so powers come from series of + - * / alone.

const LN2 = 0.6931471805599453;

/** NaN for a negative base under a fractional exponent. */
export function power(base: number, exponent: number): number {
  if (!Number.isFinite(base + exponent)) return NaN;
  const whole = Math.floor(exponent);
  const rest = exponent - whole;
  if (rest === 0) return wholePower(base, whole);
  if (base <= 0) return base === 0 && exponent > 0 ? 0 : NaN;
  return wholePower(base, whole) * exponential(rest * logarithm(base));
}

function wholePower(base: number, exponent: number): number {
  let result = 1;
  for (
    let left = Math.abs(exponent), square = base;
    left > 0;
    left = Math.floor(left / 2), square *= square
  ) {
    if (left % 2 === 1) result *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

function logarithm(value: number): number {
  let halvings = 0;
  let scaled = value;
  for (; scaled > 1.5; scaled /= 2) halvings++;
  for (; scaled < 0.75; scaled *= 2) halvings--;
  const ratio = (scaled - 1) / (scaled + 1);
  let sum = 0;
  for (let n = 25; n > 0; n -= 2) sum = 1 / n + sum * ratio * ratio;
  return 2 * ratio * sum + halvings * LN2;
}

function exponential(value: number): number {
  const doublings = Math.round(value / LN2);
  const rest = value - doublings * LN2;
  let sum = 1;
  for (let n = 16; n > 0; n--) sum = 1 + (sum * rest) / n;
  return sum * wholePower(2, doublings);
}
