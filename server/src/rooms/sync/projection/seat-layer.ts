import { StateView } from "@colyseus/schema";
import { Secrets, type BattleState } from "../../../../../shared/wire/index.ts";
import type { Seat } from "../../../engine/index.ts";
import { Layer } from "./layer.ts";
import { News } from "./news.ts";
import { writeText } from "./text.ts";

export type SecretText = "skills" | "extras" | "offer" | "news";

/** One seat's secrets. They join the state, and the seat gets a view, only once there is one to tell. */
export class SeatLayer extends Layer {
  readonly seat: Seat;
  readonly secrets: Secrets;
  view: StateView | undefined;
  /** This tick's events as the seat sees them; empty for as long as they are the public ones. */
  events = "";
  /** The same for announcements. */
  readonly news = new News();
  private team: number | undefined;

  constructor(seat: Seat) {
    const secrets = new Secrets();
    super(secrets);
    this.secrets = secrets;
    this.seat = seat;
    this.viewer = seat.unit;
  }

  /** True if the seat now looks through other eyes, so that everything must be placed afresh. */
  refocus(): boolean {
    const { unit } = this.seat;
    if (this.viewer === unit && this.team === unit.team) return false;
    this.viewer = unit;
    this.team = unit.team;
    return true;
  }

  show(field: SecretText, text: string): void {
    if (writeText(this.secrets, field, text)) this.written = true;
  }

  clearEvents(): void {
    this.show("news", "");
    if (this.secrets.events === "") return;
    this.secrets.events = "";
    this.written = true;
  }

  /** The seat's view, if it has something new in it. */
  publish(state: BattleState): StateView | undefined {
    this.clearEvents();
    this.show("news", this.news.take());
    if (!this.written && this.events === "") return undefined;
    this.secrets.events = this.events;

    this.events = "";
    this.written = false;
    if (this.view === undefined) {
      state.secrets.set(String(this.seat.index), this.secrets);
      this.view = new StateView();
      this.view.add(this.secrets);
    }
    return this.view;
  }
}
