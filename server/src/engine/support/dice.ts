import type { Random } from "./random.ts";

/** How often a roll succeeds in the long run when try N since the last success has chance `step * N`. */
function longRunChance(step: number): number {
  let meanTries = 0;
  for (let tries = 1, stillFailing = 1; stillFailing > 1e-15; tries++) {
    meanTries += stillFailing;
    stillFailing *= 1 - Math.min(1, step * tries);
  }
  return 1 / meanTries;
}

/** The growth per miss that makes a smoothed roll succeed with `chance` in the long run. */
export function smoothStep(chance: number): number {
  // The sum gets too long to be worth it for tiny chances, where this limit is within 0.1%.
  if (chance < 0.001) return (Math.PI / 2) * chance * chance;
  let low = 0;
  let high = chance;
  for (let i = 0; i < 48; i++) {
    const middle = (low + high) / 2;
    if (longRunChance(middle) < chance) low = middle;
    else high = middle;
  }
  return high;
}

/** One repeated roll. Smoothed, each miss makes the next try likelier, so streaks are rare. */
export class Dice {
  private misses = 0;
  private chance = 0;
  private step = 0;
  private readonly random: Random;
  private readonly smooth: boolean;

  constructor(random: Random, smooth: boolean) {
    this.random = random;
    this.smooth = smooth;
  }

  forget(): void {
    this.misses = 0;
  }

  roll(chance: number): boolean {
    if (!this.smooth || !(chance > 0 && chance < 1)) return this.random.chance(chance);
    if (chance !== this.chance) {
      this.chance = chance;
      this.step = smoothStep(chance);
    }
    const success = this.random.chance(this.step * (this.misses + 1));
    this.misses = success ? 0 : this.misses + 1;
    return success;
  }
}
