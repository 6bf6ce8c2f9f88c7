import type { Rig } from "./rig.ts";

/** What a clip looks like, whatever the pack calls it. */
export type Act = "idle" | "windup" | "strike" | "recover" | "cast" | "guard" | "roll" | "hurt" | "dead";

/** Everything that shapes a figure in one frame. */
export interface Stance {
  /** Seconds, for breathing and flapping. */
  time: number;
  act: Act;
  /** How far through the act, 0 to 1. */
  progress: number;
  /** 1 or -1: the blows of a combo come from alternate sides. */
  side: number;
  /** The walk cycle's angle, and how much of a full stride to take. */
  stride: number;
  pace: number;
  airborne: boolean;
  /** The names of the poses the unit holds, joined by spaces. */
  poses: string;
  color: string;
}

export interface Figure {
  /** The body radius, in metres, at which the figure has its natural size. */
  radius: number;
  /** Its height at that size. */
  height: number;
  /** For a template that has none. */
  color?: string;
  /** A thing, which faces the viewer however its unit turns. */
  still?: boolean;
  build(rig: Rig, stance: Stance): void;
}
