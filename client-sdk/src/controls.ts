import { quantiseStick } from "../../shared/motion/index.ts";
import type { Input } from "../../shared/wire/index.ts";

/** What the player's hands are doing in one tick. */
export type Intent = Pick<Input, "x" | "y" | "presses" | "held">;

export interface SentInput extends Input {
  sentAt: number;
}

export const NO_INTENT: Intent = { x: 0, y: 0, presses: 0, held: 0 };

/** The stick and buttons, and the inputs that have been sent for them but not yet acknowledged. */
export class Controls {
  #now: Intent = { ...NO_INTENT };
  /** The last input that the server applied. */
  #applied: Intent = NO_INTENT;
  #unacknowledged: SentInput[] = [];
  #seq = 0;

  move(x: number, y: number): void {
    this.#now.x = quantiseStick(x);
    this.#now.y = quantiseStick(y);
  }

  press(button: number): void {
    this.#now.presses |= 1 << button;
  }

  hold(button: number, down: boolean): void {
    const bit = 1 << button;
    if (down && !(this.#now.held & bit)) this.press(button);
    this.#now.held = down ? this.#now.held | bit : this.#now.held & ~bit;
  }

  /** Whether there is anything to tell the server. */
  get changed(): boolean {
    const { x, y, presses, held } = this.#now;
    const last = this.#lastSent;
    return presses !== 0 || x !== last.x || y !== last.y || held !== last.held;
  }

  /** Whether the player would notice a tick's wait: a press, or a start from rest. */
  get urgent(): boolean {
    return this.#now.presses !== 0 || (this.#lastSent.x === 0 && this.#lastSent.y === 0);
  }

  get #lastSent(): Intent {
    return this.#unacknowledged.at(-1) ?? this.#applied;
  }

  /** Whether the only news is that the stick has been let go. */
  get stopping(): boolean {
    return this.#now.x === 0 && this.#now.y === 0 && this.#now.presses === 0;
  }

  /** Makes the next input message, and remembers it until it is acknowledged. */
  take(tick: number, view: number, now: number): Input {
    const input = { seq: ++this.#seq, tick, view, ...this.#now };
    this.#now.presses = 0;
    this.#unacknowledged.push({ ...input, sentAt: now });
    return input;
  }

  /** Forgets, and gives back, every input up to `seq`. */
  acknowledge(seq: number): SentInput[] {
    const waiting = this.#unacknowledged.findIndex((input) => input.seq > seq);
    const done = this.#unacknowledged.splice(0, waiting < 0 ? Infinity : waiting);
    this.#applied = done.at(-1) ?? this.#applied;
    return done;
  }

  /** Starts over on a new connection, whose seat is at rest and last acknowledged `seq`. */
  restart(seq: number): void {
    this.#seq = Math.max(this.#seq, seq);
    this.#applied = NO_INTENT;
    this.#unacknowledged = [];
    this.#now.presses = 0;
  }

  /** What the server will go by in `tick`, given its state after `confirmed`. An overdue input counts at once. */
  intentAt(tick: number, confirmed: number): Intent {
    let { x, y, held } = this.#applied;
    let presses = 0;
    for (const input of this.#unacknowledged) {
      if (input.tick > tick) break;
      ({ x, y, held } = input);
      if (Math.max(input.tick, confirmed + 1) === tick) presses |= input.presses;
    }
    return { x, y, presses, held };
  }
}
