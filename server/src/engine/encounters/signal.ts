import type { ResultCode } from "../../../../shared/codes.ts";
import type { Battle } from "../battle.ts";
import { defineEvent, GameEvent } from "../events/event.ts";
import { raise } from "../events/raise.ts";
import { defineState } from "../state.ts";

export const SIGNAL_NUMBERS = 4;
const REMEMBERED = 1000;

export const signalEvent = defineEvent({
  name: "signal",
  description:
    "The studio's backend has sent a signal, with a `name` and `number1` to `number4`. It is about the player that it names, if any.",
  about: "target",
  fields: { name: "string", number1: "number", number2: "number", number3: "number", number4: "number" },
});

/** Word from outside the battle. */
export interface Signal {
  readonly name: string;
  readonly numbers?: readonly number[];
  readonly player?: string;
  /** A second signal with this id does nothing. */
  readonly id?: string;
}

const heardIn = defineState("fray.signals", () => new Set<string>());

export function sendSignal(battle: Battle, { name, numbers = [], player, id }: Signal): ResultCode {
  if (id !== undefined && heardIn(battle).has(id)) return "ok";
  const subject = player === undefined ? (battle.script ?? battle.nobody) : battle.seatOf(player)?.unit;
  if (!subject) return "noSeat";
  const heard = heardIn(battle);
  if (id !== undefined && heard.add(id).size > REMEMBERED) heard.delete(heard.values().next().value!);
  const event = new GameEvent(null, subject);
  event.data = { name, ...Object.fromEntries(numbers.map((number, at) => [`number${at + 1}`, number])) };
  raise(signalEvent, event);
  return "ok";
}
