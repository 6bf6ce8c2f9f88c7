import type { Mover } from "./mover.ts";

interface MoverVariable {
  readonly name: string;
  readonly type: "number" | "boolean";
  readonly description: string;
  read(mover: Mover): number | boolean;
}

interface ButtonFunction {
  readonly name: string;
  readonly description: string;
  read(mover: Mover, button: number): boolean;
}

/** The variables that a client can work out for its own unit, and so predict. */
export const MOVER_VARIABLES: readonly MoverVariable[] = [
  {
    name: "stick",
    type: "number",
    description: "In a graph: how far the stick is pushed, from 0 to 1.",
    read: (mover) => mover.stick,
  },
  {
    name: "grounded",
    type: "boolean",
    description: "In a graph: the unit is on the ground.",
    read: (mover) => mover.grounded,
  },
  {
    name: "falling",
    type: "boolean",
    description: "In a graph: the unit is in the air and no longer rising.",
    read: (mover) => mover.falling,
  },
  {
    name: "connected",
    type: "boolean",
    description: "In a graph: the move being played has struck something.",
    read: (mover) => mover.connected,
  },
];

/** The functions of a button's name, which a client can predict too. */
export const BUTTON_FUNCTIONS: readonly ButtonFunction[] = [
  {
    name: "pressed",
    description:
      "The owner pressed this button within its graph's `buffer`, and no interrupt has used the press.",
    read: (mover, button) => mover.pressed(button),
  },
  {
    name: "held",
    description: "The owner is holding this button down.",
    read: (mover, button) => (mover.held & (1 << button)) !== 0,
  },
];

/** What hits did to a unit. Only the server knows, so a client takes them to be false. */
export const REACTION_WORDS: readonly string[] = ["wasHit", "wasBlocked"];
