import type { BattleState, Catalog, Input, SeatState } from "../../shared/wire/index.ts";
import type { BattleClock } from "./clock.ts";
import { Controls } from "./controls.ts";
import type { Notice } from "./mirror.ts";
import { Prediction, type Surroundings } from "./prediction.ts";
import type { UnitView } from "./views.ts";

/** Drives the player's own unit: decides when an input is sent and for which tick, and predicts the result. */
export class Pilot {
  readonly controls = new Controls();
  readonly #catalog: Catalog;
  readonly #surroundings: () => Surroundings;
  readonly #clock: BattleClock;
  readonly #predicts: boolean;
  readonly #send: (input: Input) => void;
  #prediction: Prediction | null = null;
  #active = false;
  #flushQueued = false;
  #lastTick = 0;
  #sentTwice = false;
  #lastSentAt = -Infinity;

  constructor(
    catalog: Catalog,
    surroundings: () => Surroundings,
    clock: BattleClock,
    predicts: boolean,
    send: (input: Input) => void,
  ) {
    this.#catalog = catalog;
    this.#surroundings = surroundings;
    this.#clock = clock;
    this.#predicts = predicts;
    this.#send = send;
  }

  /** The tick on the screen, for the server to judge hits by. 0 asks for no rewind. */
  viewTick(now: number): number {
    return this.#predicts ? Math.max(0, Math.round(this.#clock.viewTick(now))) : 0;
  }

  /** Sends once the caller's code has run, so that a move and a press made together travel together. */
  flushSoon(): void {
    if (this.#flushQueued) return;
    this.#flushQueued = true;
    queueMicrotask(() => {
      this.#flushQueued = false;
      this.#flush(performance.now());
    });
  }

  /** Until the next `read`, nothing is sent or predicted. */
  suspend(): void {
    this.#active = false;
    this.#lastTick = 0;
    this.#prediction = null;
  }

  read(state: BattleState, seat: SeatState, unit: UnitView, notices: Notice[]): void {
    if (state.phase !== "running" || state.paused) return this.suspend();
    const now = performance.now();
    if (!this.#active) this.controls.restart(seat.ack);
    this.#active = true;
    for (const { seq, tick, sentAt } of this.controls.acknowledge(seat.ack)) {
      if (this.#predicts && seq === seat.ack && seat.ackTick > tick) this.#clock.inputWasLate();
      notices.push(["acknowledged", now - sentAt]);
    }
    if (this.#prediction?.follows(unit.state)) {
      const metres = this.#prediction.reconcile(unit.state, state);
      if (metres !== null) notices.push(["corrected", metres]);
    } else if (this.#predicts) {
      this.#prediction = new Prediction(
        this.#catalog.motion,
        this.#surroundings,
        this.controls,
        unit.state,
        state,
      );
    }
    this.#flush(now);
  }

  draw(unit: UnitView, now: number): void {
    this.#flush(now);
    if (this.#prediction) unit.show(this.#prediction.draw(this.#clock.predictedTick(now), now));
  }

  /** One input is sent for a tick, or two if the second is urgent. What must wait goes with the next frame or patch. */
  #flush(now: number): void {
    if (!this.#active || !this.controls.changed) return;
    let tick = 0;
    if (this.#predicts) {
      const current = Math.floor(this.#clock.predictedTick(now)) + 1;
      // Part of the current tick has been drawn already. Stopping in it would slide the unit back.
      tick = Math.max(this.#lastTick, this.controls.stopping ? current + 1 : current);
      const again = tick === this.#lastTick;
      if (again && (this.#sentTwice || !this.controls.urgent)) return;
      this.#sentTwice = again;
    } else if (now - this.#lastSentAt < this.#clock.tickMs) return;
    this.#lastTick = tick;
    this.#lastSentAt = now;
    this.#send(this.controls.take(tick, this.viewTick(now), now));
    this.#prediction?.replay();
  }
}
