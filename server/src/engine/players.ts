// How a mechanic reaches players, and they it.
import type { z } from "zod";
import type { Json, ResultCode } from "../../../shared/codes.ts";

import type { Battle } from "./battle.ts";
import type { Audience } from "./units/relations.ts";
import type { Unit } from "./units/unit.ts";

export type { Json };

/** Something that a seated player may ask for. It is journalled, so it replays. */
export interface PlayerCommand<S extends z.ZodType = z.ZodType> {
  readonly name: string;
  readonly description: string;
  /** Its message. One that does not fit is refused as `unknown`, and `run` never sees it. */
  readonly schema: S;
  /** `unit` is the player's own. Nothing means `ok`. */
  run(message: z.output<S>, unit: Unit): ResultCode | void;
}

export function definePlayerCommand<S extends z.ZodType>(command: PlayerCommand<S>): PlayerCommand {
  return command;
}

export function runPlayerCommand(unit: Unit, name: string, message: Json | undefined): ResultCode {
  const command = unit.battle.pack.registry.playerCommands.get(name);
  const parsed = command?.schema.safeParse(message);
  return command && parsed?.success ? (command.run(parsed.data, unit) ?? "ok") : "unknown";
}

/** Something about each unit that clients get. It is read after each tick, and sent when it has changed. */
export interface SyncedValue {
  readonly name: string;
  readonly description: string;
  /** As for a buff that the unit carries; `everyone` by default. */
  readonly visibleTo?: Audience;
  /** Undefined for a unit that has none. It must change nothing. */
  read(unit: Unit): Json | undefined;
}

export function defineValue(value: SyncedValue): SyncedValue {
  return value;
}

/** Something that clients are told once. */
export interface Announcement {
  readonly word: string;
  readonly numbers?: readonly number[];
  /** Words to show, for a client that does not know `word`. `{1}` stands for the first number. */
  readonly text?: string;
  readonly data?: Json;
  /** Whom it is about. Those who cannot see that unit are not told. */
  readonly unit?: Unit | null;
  /** As for a buff that `unit` carries; `everyone` by default. */
  readonly visibleTo?: Audience;
  /** Only this team is told. */
  readonly team?: number;
}

export function announce(battle: Battle, announcement: Announcement): void {
  battle.budget.chargeEvent();
  for (const observer of battle.observers) observer.announced?.(announcement);
}
