import { randomInt, randomUUID } from "node:crypto";
import type { Client } from "@colyseus/core";
import type { Logger } from "pino";
import { fromWire, quantiseStick, toWire } from "../../../../shared/motion/index.ts";
import type { BattleState, CastMessage, Input, SeatState } from "../../../../shared/wire/index.ts";
import { runLine } from "../../console/index.ts";
import type { LoadedPack } from "../../content/index.ts";
import { Battle, type Command, type CommandResult, type Json } from "../../engine/index.ts";
import { Recorder } from "../../replay/recorder.ts";
import type { Recording, Settlement, Tenant } from "../../store/index.ts";
import { logBattle } from "./battle-log.ts";
import { limitsOf, playerOf, type RoomHost } from "../host.ts";
import type { Arrival } from "../moving/adoption.ts";
import { InputQueue } from "../seats/input-queue.ts";
import { Projection } from "../sync/projection/projection.ts";
import { Rewind } from "../seats/rewind.ts";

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

/** A battle that has not begun. */
export function freshBattle(loaded: LoadedPack, encounter: string): Recorder {
  const seed = randomInt(2 ** 32);
  const battle = new Battle(loaded.pack, { seed, encounter, console: runLine });
  return new Recorder({ id: randomUUID(), loaded, seed, battle });
}

/** A battle with players in it: their inputs go in through the journal, and its state comes out. */
export class LiveBattle {
  readonly id: string;
  readonly loaded: LoadedPack;
  readonly battle: Battle;
  readonly recording: Recording;
  readonly projection: Projection;
  readonly log: Logger;
  /** The tick at which a player last moved, pressed or cast, or a game master typed; null if none has. */
  playedAt: number | null;
  /** It has had a command or a tick. */
  private touched: boolean;
  private drivers: Driver[] = [];

  constructor(
    host: RoomHost,
    { recorder, claim, record }: Pick<Arrival, "recorder"> & Partial<Arrival>,
    tenant: Tenant,
    state: BattleState,
    log: Logger,
  ) {
    this.id = recorder.header.id;
    this.loaded = recorder.loaded;
    this.battle = recorder.battle;
    this.playedAt = record?.playedAt ?? null;
    this.touched = claim !== undefined;
    this.log = log.child({ battle: this.id });
    this.projection = new Projection(this.battle, state, limitsOf(host).reconnectSeconds);
    state.battle = this.id;
    state.pack = this.loaded.hash;
    logBattle(this.battle, this.log, host.metrics);
    this.recording = host.keeper.record(recorder, {
      tenant: host.durable ? tenant : undefined,
      claim,
      unplayed: true,
    });
  }

  apply(command: Command): CommandResult {
    if (this.battle.outcome) return { code: "ended" };
    this.touched = true;
    // What is refused is not play. What throws is, so that its replay is kept.
    let play = command.type === "cast" || command.type === "player" || command.type === "console";
    try {
      const result = this.recording.apply(command);
      play &&= result.code === "ok" || command.type === "console";
      return result;
    } finally {
      if (play) this.played();
    }
  }

  /** Gives a seated player's connection the controls, in place of any earlier one. */
  connect(client: Client, index: number): void {
    const player = playerOf(client);
    const { tickRate } = this.battle.pack.settings;
    this.disconnect(player);
    const seat = this.projection.state.seats[index]!;
    seat.session = client.sessionId;
    this.projection.acknowledge(index, 0, 0);
    this.drivers.push({
      player,
      seat,
      index,
      inputs: new InputQueue(tickRate),
      rewind: new Rewind(client, tickRate),
      commands: { second: 0, count: 0 },
    });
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
    const driver = this.driverOf(player);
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
    const driver = this.driverOf(player);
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
    this.driverOf(player)?.rewind.echoed(number);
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

  step(): void {
    const tick = this.battle.tick + 1;
    for (let index = 0; index < this.drivers.length; index++) {
      const { player, inputs, rewind, index: seat } = this.drivers[index]!;
      const input = inputs.take(tick);
      if (input === undefined) continue;
      const buttons = (1 << this.battle.pack.settings.buttons.length) - 1;
      if (input.x || input.y || input.presses || input.held) this.played();
      this.recording.apply({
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
    this.touched = true;
    this.recording.step();
  }

  /** Closes the journal and grants the rewards. Null if nobody ever took a seat and no tick was run. */
  finish(error?: unknown): Settlement | null {
    const settlement = this.recording.finish(error);
    return this.touched ? settlement : null;
  }

  private played(): void {
    this.playedAt = this.battle.tick;
    this.recording.played();
  }

  private driverOf(player: string): Driver | undefined {
    return this.drivers.find((driver) => driver.player === player);
  }
}
