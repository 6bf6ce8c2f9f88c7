import { fromWire, quantiseStick, toWire } from "../../../../shared/motion/index.ts";
import type { CastMessage, Input, SeatState } from "../../../../shared/wire/index.ts";
import type { Battle, Command, CommandResult, Json } from "../../engine/index.ts";
import { InputQueue } from "../seats/input-queue.ts";
import type { Rewind as SocketRewind } from "../seats/rewind.ts";
import type { Projection } from "../sync/projection/projection.ts";

type Rewind = Pick<SocketRewind, "allow" | "echoed">;

const COMMANDS_PER_SECOND = 30;
const NO_UNIT = 2 ** 32 - 1;

/** To the centimetre, as every position is, which keeps a point to a few bytes in the journal. */
const snap = (metres: number | undefined): number | undefined =>
  metres === undefined ? undefined : fromWire(toWire(metres));

/** A connected player's hold on a seat. */
interface Driver {
  player: string;
  inputs: InputQueue;
  rewind: Rewind;
  seat: SeatState;
  index: number;
  commands: { second: number; count: number };
}

/** Turns what players send into a battle's commands. It runs in a browser too, for offline play. */
export abstract class DrivenBattle {
  abstract readonly battle: Battle;
  abstract readonly projection: Projection;
  private readonly drivers = new Map<string, Driver>();
  /** Those with an input that has yet to count. */
  private waiting: Driver[] = [];

  /** Journals a command, and applies it. */
  abstract apply(command: Command): CommandResult;

  /** A player has just done something. */
  protected abstract played(): void;

  protected drive(player: string, session: string, index: number, rewind: Rewind): void {
    const { tickRate } = this.battle.pack.settings;
    this.disconnect(player);
    const seat = this.projection.state.seats[index]!;
    seat.session = session;
    this.projection.acknowledge(index, 0, 0);
    this.drivers.set(player, {
      player,
      seat,
      index,
      inputs: new InputQueue(tickRate),
      rewind,
      commands: { second: 0, count: 0 },
    });
  }

  disconnect(player: string): void {
    const driver = this.drivers.get(player);
    if (driver) driver.seat.session = "";
    this.drivers.delete(player);
    this.waiting = this.waiting.filter((other) => other !== driver);
  }

  input(player: string, input: Input): void {
    const driver = this.drivers.get(player);
    if (!driver) return;
    if (driver.inputs.isEmpty) this.waiting.push(driver);
    driver.inputs.push(input, this.battle.tick + 1);
  }

  cast(player: string, aim: Omit<CastMessage, "view">, view: number): CommandResult {
    const { battle } = this;
    // A spectator's casts, and skills that the pack lacks, would only swell the journal.
    const driver = this.drivers.get(player);
    if (!driver) return { code: "noSeat" };
    if (!battle.pack.skills.get(aim.skill)) return { code: "unknown" };
    const { skill } = aim;
    const target = aim.target && this.nameable(player, aim.target);
    const lag = this.lagOf(driver.rewind, view, 0);
    return this.apply({ type: "cast", player, skill, target, x: snap(aim.x), y: snap(aim.y), lag });
  }

  command(player: string, name: string, message: Json): CommandResult {
    const { battle } = this;
    // As with casts, only what can have an effect is journalled.
    const driver = this.drivers.get(player);
    if (!driver) return { code: "noSeat" };
    if (!battle.pack.registry.playerCommands.get(name)?.schema.safeParse(message).success)
      return { code: "unknown" };
    const second = Math.floor(battle.tick / battle.pack.settings.tickRate);
    if (driver.commands.second !== second) driver.commands = { second, count: 0 };
    if (++driver.commands.count > COMMANDS_PER_SECOND) return { code: "tooFast" };
    if (name === "interact")
      message = { target: this.nameable(player, (message as { target: number }).target) };
    const result = this.apply({ type: "player", player, name, message });
    if (result.code === "ok") this.played();
    return result;
  }

  echoed(player: string, number: number): void {
    this.drivers.get(player)?.rewind.echoed(number);
  }

  /** For something that counts `ahead` ticks after the last. The engine holds it to the pack's `maxRewind`. */
  private lagOf(rewind: Rewind, view: number, ahead: number): number {
    const behind = this.battle.tick - view;
    // With fewer patches than ticks, a screen is that much further behind.
    const waited = Math.min(behind, this.projection.every - 1);
    return view === 0 || behind < 0 ? 0 : rewind.allow(behind - waited) + waited + ahead;
  }

  /** A unit in the fog is answered for as one that does not exist, or refusals would tell how near it is. */
  private nameable(player: string, id: number): number {
    return this.projection.isFogged(player, id) ? NO_UNIT : id;
  }

  /** Applies the inputs that count in the coming tick. */
  protected takeInputs(): void {
    const tick = this.battle.tick + 1;
    const { waiting } = this;
    if (waiting.length === 0) return;
    this.waiting = [];
    for (const driver of waiting) {
      const { player, inputs, rewind, index: seat } = driver;
      const input = inputs.take(tick);
      if (!inputs.isEmpty) this.waiting.push(driver);
      if (input === undefined) continue;
      const buttons = (1 << this.battle.pack.settings.buttons.length) - 1;
      if (input.x || input.y || input.presses || input.held) this.played();
      this.apply({
        type: "input",
        player,
        x: quantiseStick(input.x),
        y: quantiseStick(input.y),
        presses: input.presses & buttons,
        held: input.held & buttons,
        lag: this.lagOf(rewind, input.view, 1),
      });
      this.projection.acknowledge(seat, input.seq, tick);
    }
  }
}
