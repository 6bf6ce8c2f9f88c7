import { $refId, Root } from "@colyseus/schema";

/** Numbers the objects of one state: the stock encoder's, and those that are written beside it. */
export class Numbering extends Root {
  next(): number {
    return this.nextUniqueId++;
  }
}

/** The number of an object that the stock encoder has. */
export function refOf(object: object): number {
  return (object as { [$refId]: number })[$refId];
}

/** Things that are used again once they have rested, oldest first. */
export class Pool {
  private readonly make: () => number;
  private readonly rest: number;
  /** Pairs of a number and the time from which it is free. */
  private readonly resting: number[] = [];
  private first = 0;

  constructor(rest: number, make: () => number) {
    this.rest = rest;
    this.make = make;
  }

  take(now: number): number {
    const { resting, first } = this;
    if (first === resting.length || resting[first + 1]! > now) return this.make();
    const taken = resting[first]!;
    this.first += 2;
    if (this.first * 2 >= resting.length) {
      resting.splice(0, this.first);
      this.first = 0;
    }
    return taken;
  }

  release(taken: number, now: number): void {
    this.resting.push(taken, now + this.rest);
  }
}
