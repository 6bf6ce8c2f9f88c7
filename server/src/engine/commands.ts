import type { ResultCode } from "../../../shared/codes.ts";
import type { Battle } from "./battle.ts";
import { checkOutcome } from "./encounters/outcome.ts";
import { noteInput } from "./encounters/part.ts";
import { enrol, leaveSeat, takeSeat, type Seat, type SeatRequest } from "./encounters/seats.ts";
import type { EntrantInput } from "./encounters/setup-config.ts";
import { sendSignal, type Signal } from "./encounters/signal.ts";
import { type Json, runPlayerCommand } from "./players.ts";
import { cast } from "./skills/cast.ts";

interface InputCommand {
  readonly type: "input";
  readonly player: string;
  /** The stick, held until the next input. */
  readonly x: number;
  readonly y: number;
  /** Bit masks over the pack's buttons. */
  readonly presses: number;
  readonly held: number;
  /** How many ticks behind the player's view is. */
  readonly lag: number;
}

interface CastCommand {
  readonly type: "cast";
  readonly player: string;
  readonly skill: string;
  /** A unit's id. */
  readonly target?: number;
  readonly x?: number;
  readonly y?: number;
  readonly lag?: number;
}

/** The only way into a live battle. Plain JSON: these, with their ticks, are its journal. */
export type Command =
  | ({ readonly type: "takeSeat" } & SeatRequest)
  /** `quit` says that they chose to go, which no rule reads. */
  | {
      readonly type: "leaveSeat";
      readonly player: string;
      readonly vacate?: boolean;
      readonly quit?: boolean;
    }
  | { readonly type: "enrol"; readonly entrant: EntrantInput }
  | ({ readonly type: "signal" } & Signal)
  | InputCommand
  | CastCommand
  /** One of the pack's `playerCommands`, such as `choose` or `interact`, with its message. */
  | { readonly type: "player"; readonly player: string; readonly name: string; readonly message?: Json }
  | { readonly type: "console"; readonly line: string; readonly by?: string }
  /** `runaway` is why a driver that has timed the battle will not carry it any longer. */
  | { readonly type: "end"; readonly runaway?: string };

export interface CommandResult {
  readonly code: ResultCode;
  readonly output?: string;
}

export function runCommand(battle: Battle, command: Command): CommandResult {
  if (battle.outcome) return { code: "ended" };
  if (command.type === "console") return battle.runLine?.(battle, command.line) ?? { code: "unknown" };
  if (command.type === "takeSeat") return { code: takeSeat(battle, command) };
  if (command.type === "enrol") return { code: enrol(battle, command.entrant) };
  if (command.type === "signal") return { code: sendSignal(battle, command) };
  if (command.type === "end") {
    // A killing blow since the last tick has already won.
    checkOutcome(battle);
    battle.end(null, command.runaway === undefined ? "ended" : "runaway", command.runaway);
    return { code: "ok" };
  }

  const seat = battle.seatOf(command.player);
  if (seat && command.type === "leaveSeat") return { code: leaveSeat(seat, command.vacate ?? false) };
  if (!seat?.present || command.type === "leaveSeat") return { code: "noSeat" };
  if (command.type === "player") {
    const code = runPlayerCommand(seat.unit, command.name, command.message);
    if (code === "ok") noteInput(seat);
    return { code };
  }
  if (command.type === "cast") return { code: castFromSeat(seat, command) };
  if (command.x || command.y || command.presses || command.held) noteInput(seat);
  seat.unit.action.input(command.x, command.y, command.presses, command.held, command.lag);
  return { code: "ok" };
}

function castFromSeat(seat: Seat, { skill: id, target, x, y, lag }: CastCommand): ResultCode {
  const { unit } = seat;
  const { battle } = unit;
  const skill = unit.skills.find((known) => known.id === id);
  if (!skill) return "unknown";
  if (seat.lastCast === battle.tick) return "tooFast";
  if (lag !== undefined) unit.action.setLag(lag);
  const point = Number.isFinite(x) && Number.isFinite(y) ? { x: x!, y: y! } : null;
  const code = cast(unit, skill, {
    target: target === undefined ? null : battle.unit(target),
    point,
    own: true,
  });
  if (code === "ok") seat.lastCast = battle.tick;
  return code;
}
