/** Says when something is due. What then happens is its schedule's business, so a timer is only data. */
export class Timer<T = unknown> {
  at = 0;
  /** Its place in the schedule's heap, or -1. */
  slot = -1;
  readonly age: number;
  readonly subject: T;

  constructor(age: number, subject: T) {
    this.age = age;
    this.subject = subject;
  }
}

/** Timers by tick, then oldest first. A binary heap, so what only counts down costs a tick nothing. */
export class Schedule<T = unknown> {
  /** The last tick whose timers have all fired. */
  through = 0;
  private readonly heap: Timer<T>[] = [];
  /** The tick and the age of each, side by side, so that sifting need not fetch every timer that it passes. */
  private readonly keys: number[] = [];

  get size(): number {
    return this.heap.length;
  }

  /** In the order in which they will fire. */
  get timers(): Timer<T>[] {
    return this.heap.toSorted((a, b) => a.at - b.at || a.age - b.age);
  }

  /** Starts or moves a timer. `Infinity` cancels it. */
  set(timer: Timer<T>, at: number): void {
    if (at === Infinity) return this.cancel(timer);
    timer.at = at;
    if (timer.slot < 0) {
      timer.slot = this.heap.push(timer) - 1;
      this.keys.push(at, timer.age);
    }
    this.sift(timer);
  }

  cancel(timer: Timer<T>): void {
    if (timer.slot < 0) return;
    const last = this.heap.pop()!;
    this.keys.pop();
    this.keys.pop();
    if (last !== timer) {
      last.slot = timer.slot;
      this.sift(last);
    }
    timer.slot = -1;
  }

  /** Takes out the next timer that is due by `tick`. */
  takeDue(tick: number): Timer<T> | null {
    if (this.keys.length === 0 || this.keys[0]! > tick) {
      this.through = tick;
      return null;
    }
    const first = this.heap[0]!;
    this.cancel(first);
    return first;
  }

  private sift(timer: Timer<T>): void {
    const { heap, keys } = this;
    const { at, age } = timer;
    let { slot } = timer;
    while (slot > 0 && !this.isBefore((slot - 1) >> 1, at, age)) slot = this.move((slot - 1) >> 1, slot);
    for (let child = 2 * slot + 1; child < heap.length; child = 2 * slot + 1) {
      if (child + 1 < heap.length && this.isBefore(child + 1, keys[2 * child]!, keys[2 * child + 1]!))
        child++;
      if (!this.isBefore(child, at, age)) break;
      slot = this.move(child, slot);
    }
    (heap[slot] = timer).slot = slot;
    keys[2 * slot] = at;
    keys[2 * slot + 1] = age;
  }

  private isBefore(slot: number, at: number, age: number): boolean {
    const own = this.keys[2 * slot]!;
    return own < at || (own === at && this.keys[2 * slot + 1]! < age);
  }

  /** Gives the slot that is left free. */
  private move(from: number, to: number): number {
    const { heap, keys } = this;
    (heap[to] = heap[from]!).slot = to;
    keys[2 * to] = keys[2 * from]!;
    keys[2 * to + 1] = keys[2 * from + 1]!;
    return from;
  }
}
