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

function sooner(a: Timer, b: Timer): boolean {
  return a.at < b.at || (a.at === b.at && a.age < b.age);
}

/** Timers by tick, then oldest first. A binary heap, so what only counts down costs a tick nothing. */
export class Schedule<T = unknown> {
  /** The last tick whose timers have all fired. */
  through = 0;
  private readonly heap: Timer<T>[] = [];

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
    if (timer.slot < 0) timer.slot = this.heap.push(timer) - 1;
    this.sift(timer);
  }

  cancel(timer: Timer<T>): void {
    if (timer.slot < 0) return;
    const last = this.heap.pop()!;
    if (last !== timer) {
      last.slot = timer.slot;
      this.sift(last);
    }
    timer.slot = -1;
  }

  /** Takes out the next timer that is due by `tick`. */
  takeDue(tick: number): Timer<T> | null {
    const first = this.heap[0];
    if (first === undefined || first.at > tick) {
      this.through = tick;
      return null;
    }
    this.cancel(first);
    return first;
  }

  private sift(timer: Timer<T>): void {
    const { heap } = this;
    let slot = timer.slot;
    const moveTo = (other: number): void => {
      (heap[slot] = heap[other]!).slot = slot;
      slot = other;
    };
    while (slot > 0 && sooner(timer, heap[(slot - 1) >> 1]!)) moveTo((slot - 1) >> 1);
    for (let child = 2 * slot + 1; child < heap.length; child = 2 * slot + 1) {
      if (child + 1 < heap.length && sooner(heap[child + 1]!, heap[child]!)) child++;
      if (!sooner(heap[child]!, timer)) break;
      moveTo(child);
    }
    (heap[slot] = timer).slot = slot;
  }
}
