import { STICK_STEPS } from "../../../../shared/motion/index.ts";
import { cast, face, type Unit } from "../../engine/index.ts";
import { type ConsoleCommand, ConsoleError, defineCommand, type Parameter } from "../command.ts";
import { arg, coordinate } from "../parameters.ts";

const buttonName = arg.choice("BUTTON", "button", ({ pack }) => pack.settings.buttons);

/** A button's bit. */
const button: Parameter<number> = {
  ...buttonName,
  parse: (word, battle) => 1 << battle.pack.settings.buttons.indexOf(buttonName.parse(word, battle)),
};

/** Sends a player's input, keeping whatever is not given. */
function input({ action }: Unit, change: { x?: number; y?: number; presses?: number; held?: number }): void {
  const {
    x = action.inputX / STICK_STEPS,
    y = action.inputY / STICK_STEPS,
    presses = 0,
    held = action.inputHeld,
  } = change;
  action.input(x, y, presses, held, action.lag);
}

export const actingCommands: ConsoleCommand[] = [
  defineCommand({
    name: "cast",
    description:
      "Casts any skill of the pack through the gate, at a unit or, with `x` and `y`, at the ground.",
    args: {
      unit: arg.unit(),
      skill: arg.ref("skills", "SKILL"),
      target: arg.optional({ ...arg.unit({ departed: true }), label: "TARGET" }),
    },
    options: { x: coordinate("X"), y: coordinate("Y") },
    run({ unit, skill, target, x, y }) {
      if ((x === undefined) !== (y === undefined)) throw new ConsoleError("a point needs both x= and y=");
      return cast(unit, skill, {
        target,
        point: x === undefined || y === undefined ? null : { x, y },
        own: true,
      });
    },
  }),
  defineCommand({
    name: "press",
    description: "Taps a button. The unit's graph sees it on the next tick.",
    args: { unit: arg.unit(), button },
    run: ({ unit, button }) => input(unit, { presses: button }),
  }),
  defineCommand({
    name: "hold",
    description: "Presses a button and keeps it down.",
    args: { unit: arg.unit(), button },
    run({ unit, button }) {
      const { inputHeld } = unit.action;
      input(unit, { presses: button & ~inputHeld, held: inputHeld | button });
    },
  }),
  defineCommand({
    name: "release",
    description: "Lets go of a held button.",
    args: { unit: arg.unit(), button },
    run: ({ unit, button }) => input(unit, { held: unit.action.inputHeld & ~button }),
  }),
  defineCommand({
    name: "stick",
    description: "Holds the stick in a direction; 1 is full tilt, and `0 0` lets go.",
    args: { unit: arg.unit(), x: coordinate("X"), y: coordinate("Y") },
    run({ unit, x, y }) {
      // Each axis stops at 1, which would turn `3 4` into a diagonal.
      const longer = Math.max(1, Math.abs(x), Math.abs(y));
      input(unit, { x: x / longer, y: y / longer });
    },
  }),
  defineCommand({
    name: "face",
    description: "Turns a unit towards the point `X Y`, or towards another unit.",
    args: {
      unit: arg.unit(),
      towards: { ...arg.word("X|NAME"), complete: arg.unit().complete },
      y: arg.optional(coordinate("Y")),
    },
    run({ unit, towards, y }, battle) {
      const point =
        y === undefined
          ? arg.unit().parse(towards, battle).body
          : { x: coordinate("X").parse(towards, battle), y };
      face(unit, point.x, point.y);
    },
  }),
];
