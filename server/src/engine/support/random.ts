import { Hasher } from "./hasher.ts";

/** A seeded stream of random numbers, in 32-bit integer arithmetic so that every machine agrees. */
export class Random {
  private counter: number;
  private readonly key: number;

  /** Streams with different labels are independent, so a new roll in one leaves the others alone. */
  constructor(seed: number, label: string) {
    const hasher = new Hasher().number(seed).text(label);
    this.counter = hasher.seed() | 0;
    this.key = hasher.text(label).seed() | 0;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.counter = (this.counter + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.counter ^ (this.counter >>> 16), 0x85ebca6b) ^ this.key;
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x9e3779b1);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 0x1_0000_0000;
  }

  /** A whole number from 0 to `count - 1`. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  /** A sure or impossible chance uses up no number. */
  chance(chance: number): boolean {
    return chance >= 1 || (chance > 0 && this.next() < chance);
  }

  /** One of `choices`, each as likely as its weight; undefined when no weight is above 0. */
  weighted<T>(choices: readonly T[], weightOf: (choice: T) => number): T | undefined {
    const open = choices
      .map((choice) => ({ choice, weight: weightOf(choice) }))
      .filter(({ weight }) => weight > 0);
    let left = this.next() * open.reduce((sum, { weight }) => sum + weight, 0);
    return (open.find(({ weight }) => (left -= weight) < 0) ?? open.at(-1))?.choice;
  }
}
