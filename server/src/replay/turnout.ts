import { z } from "zod";
import type { Battle, Command, CommandResult, Seat, Unit } from "../engine/index.ts";

/** A player who gives no input for longer than this is idle from then on. */
const IDLE_AFTER_SECONDS = 10;
/** A player who first takes a seat after this share of the play has come late. */
const LATE_AFTER = 0.1;

export const turnoutSchema = z.object({
  id: z.string(),
  team: z.int(),
  kills: z.int().describe("Enemies that their unit, or a summon of its own, killed."),
  deaths: z.int(),
  arrived: z.boolean().describe("They took their seat at some time."),
  secondsAbsent: z.int().describe("Seconds of play for which a tree played the seat that was theirs."),
  secondsIdle: z
    .int()
    .describe(`Seconds connected and alive, past the first ${IDLE_AFTER_SECONDS} without an input.`),
  left: z.boolean().describe("They chose to go and did not come back, or were removed."),
  resources: z
    .record(z.string(), z.number())
    .describe("What their unit had at the end, or when they lost the seat."),
});

export type PlayerTurnout = z.infer<typeof turnoutSchema>;

interface Entry {
  readonly told: PlayerTurnout;
  /** The tick at which the seat became theirs. */
  readonly since: number;
  /** Their unit's kills when they were last counted. */
  counted: number;
  /** The tick of their last input, and whether it holds the stick or a button down. */
  inputAt: number;
  holding: boolean;
}

export type SavedTurnout = Entry[];

/** Drives a battle, and notes how each of its players attended it. No rule reads this, and it follows from the journal. */
export class Turnout {
  readonly #battle: Battle;
  readonly #entries: Map<string, Entry>;

  constructor(battle: Battle, saved: SavedTurnout = []) {
    this.#battle = battle;
    this.#entries = new Map(structuredClone(saved).map((entry) => [entry.told.id, entry]));
    this.#update();
    battle.watch({ died: (unit) => this.#died(unit) });
  }

  apply(command: Command): CommandResult {
    const { type } = command;
    const entry = "player" in command ? this.#entries.get(command.player!) : undefined;
    if (type === "leaveSeat") this.#update();
    const result = this.#battle.apply(command);
    if (type === "takeSeat" || type === "enrol") this.#update();
    if (!entry || type === "signal") return result;
    if (type === "leaveSeat") entry.told.left ||= result.code === "ok" && !!(command.vacate || command.quit);
    const holding = type === "input" && !!(command.x || command.y || command.held);
    if (type !== "input" || holding || entry.holding || command.presses) entry.inputAt = this.#battle.tick;
    if (type !== "cast" && type !== "player") entry.holding = holding;
    return result;
  }

  step(): void {
    const battle = this.#battle;
    battle.step();
    const { tickRate } = battle.pack.settings;
    if (battle.tick % tickRate !== 0) return;
    for (const { player, present, unit } of battle.seats) {
      const entry = this.#entries.get(player!);
      if (!entry) continue;
      if (!unit.alive || entry.holding) entry.inputAt = battle.tick;
      if (!present) entry.told.secondsAbsent++;
      else if (battle.tick - entry.inputAt > IDLE_AFTER_SECONDS * tickRate) entry.told.secondsIdle++;
    }
  }

  hasArrived(player: string): boolean {
    return this.#entries.get(player)?.told.arrived ?? false;
  }

  cameLate(player: string): boolean {
    return (this.#entries.get(player)?.since ?? 0) > LATE_AFTER * this.#battle.tick;
  }

  save(): SavedTurnout {
    return structuredClone([...this.#entries.values()]);
  }

  /** For everyone who has held a seat. */
  read(): PlayerTurnout[] {
    this.#update();
    return this.save().map(({ told }) => told);
  }

  #died({ seat }: Unit): void {
    const entry = seat && this.#entries.get(seat.player!);
    if (entry) entry.told.deaths++;
  }

  #update(): void {
    const { seats } = this.#battle;
    for (const seat of seats) {
      const { player, present, team, unit } = seat;
      if (player === null) continue;
      const entry = this.#entries.get(player) ?? this.#enter(player, seat);
      const { told } = entry;
      // What a tree did while they had no seat is not theirs.
      if (!told.left || seat.character) told.kills += Math.max(0, unit.kills - entry.counted);
      entry.counted = unit.kills;
      told.team = team;
      told.resources = Object.fromEntries([...(unit.resources ?? [])].map(([{ id }, value]) => [id, value]));
      if (present) Object.assign(told, { arrived: true, left: false });
    }
  }

  #enter(id: string, { team, unit }: Seat): Entry {
    const counts = { kills: 0, deaths: 0, secondsAbsent: 0, secondsIdle: 0 };
    const told = { id, team, ...counts, arrived: false, left: false, resources: {} };
    const { tick } = this.#battle;
    const entry = { told, since: tick, counted: unit.kills, inputAt: tick, holding: false };
    this.#entries.set(id, entry);
    return entry;
  }
}
