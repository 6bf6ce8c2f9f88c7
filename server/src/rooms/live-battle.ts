import { randomInt, randomUUID } from "node:crypto";
import type { Logger } from "pino";
import { fromWire, quantiseStick, toWire } from "../../../shared/motion/index.ts";
import type { BattleState, CastMessage, Input, SeatState } from "../../../shared/wire/index.ts";
import { runLine } from "../console/index.ts";
import type { LoadedPack } from "../content/index.ts";
import { Battle, type Command, type CommandResult } from "../engine/index.ts";
import type { Recording, Settlement } from "../store/index.ts";
import { logBattle } from "./battle-log.ts";
import type { RoomHost } from "./host.ts";
import { InputQueue } from "./input-queue.ts";
import { Projection } from "./projection/projection.ts";

/** To the centimetre, as every position is, which keeps a point to a few bytes in the journal. */
const snap = (metres: number | undefined): number | undefined =>
  metres === undefined ? undefined : fromWire(toWire(metres));

/** A connected player's hold on a seat. */
interface Driver {
  player: string;
  inputs: InputQueue;
  seat: SeatState;
}

/** A battle with players in it: their inputs go in through the journal, and its state comes out. */
export class LiveBattle {
  readonly id: string = randomUUID();
  readonly loaded: LoadedPack;
  readonly battle: Battle;
  readonly projection: Projection;
  readonly log: Logger;
  private readonly host: RoomHost;
  private readonly seed = randomInt(2 ** 32);
  /** Starts with the first command, so that a room which nobody joins leaves no record. */
  private recording: Recording | undefined;
  private drivers: Driver[] = [];

  constructor(host: RoomHost, loaded: LoadedPack, encounter: string, state: BattleState, log: Logger) {
    this.host = host;
    this.loaded = loaded;
    this.log = log.child({ battle: this.id });
    this.battle = new Battle(loaded.pack, { seed: this.seed, encounter, console: runLine });
    this.projection = new Projection(this.battle, state);
    state.battle = this.id;
    state.pack = loaded.hash;
    logBattle(this.battle, this.log, host.metrics);
  }

  apply(command: Command): CommandResult {
    return this.battle.outcome ? { code: "ended" } : this.journal().apply(command);
  }

  /** Gives a seated player's connection the controls, in place of any earlier one. */
  connect(player: string, session: string): void {
    this.disconnect(player);
    const index = this.battle.seatOf(player)?.index;
    if (index === undefined) return;
    const seat = this.projection.state.seats[index]!;
    seat.session = session;
    seat.ack = seat.ackTick = 0;
    this.drivers.push({ player, seat, inputs: new InputQueue(this.battle.pack.settings.tickRate) });
  }

  disconnect(player: string): void {
    const driver = this.driverOf(player);
    if (driver) driver.seat.session = "";
    this.drivers = this.drivers.filter((other) => other !== driver);
  }

  input(player: string, input: Input): void {
    this.driverOf(player)?.inputs.push(input, this.battle.tick + 1);
  }

  cast(player: string, aim: Omit<CastMessage, "view">, view: number): CommandResult {
    const { battle } = this;
    // A spectator's casts, and skills that the pack lacks, would only swell the journal.
    if (!this.driverOf(player)) return { code: "noSeat" };
    if (!battle.pack.skills.get(aim.skill)) return { code: "unknown" };
    const { skill, target } = aim;
    const lag = this.lagOf(view, battle.tick);
    return this.apply({ type: "cast", player, skill, target, x: snap(aim.x), y: snap(aim.y), lag });
  }

  private lagOf(view: number, tick: number): number {
    return view === 0 ? 0 : Math.max(0, Math.min(tick - view, this.battle.pack.settings.maxRewind));
  }

  step(): void {
    const journal = this.journal();
    const tick = this.battle.tick + 1;
    for (let index = 0; index < this.drivers.length; index++) {
      const { player, inputs, seat } = this.drivers[index]!;
      const input = inputs.take(tick);
      if (input === undefined) continue;
      const buttons = (1 << this.battle.pack.settings.buttons.length) - 1;
      journal.apply({
        type: "input",
        player,
        x: quantiseStick(input.x),
        y: quantiseStick(input.y),
        presses: input.presses & buttons,
        held: input.held & buttons,
        lag: this.lagOf(input.view, tick),
      });
      seat.ack = input.seq;
      seat.ackTick = tick;
    }
    journal.step();
  }

  checkpoint(): void {
    this.recording?.checkpoint();
  }

  /** Closes the journal and grants the rewards. Null if there was nothing to record. */
  finish(error?: unknown): Settlement | null {
    if (this.recording === undefined) return null;
    if (error === undefined) this.apply({ type: "end" });
    return this.recording.finish(error);
  }

  private journal(): Recording {
    const { id, loaded, seed, battle } = this;
    return (this.recording ??= this.host.keeper.record({ id, loaded, seed, battle }));
  }

  private driverOf(player: string): Driver | undefined {
    return this.drivers.find((driver) => driver.player === player);
  }
}
