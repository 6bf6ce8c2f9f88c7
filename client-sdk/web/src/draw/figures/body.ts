import { easeOut, INK, mix, shade, TURN } from "../paint.ts";
import { plus, type Rig, SIDES, type Spot, towards } from "./rig.ts";
import type { Stance } from "./stance.ts";

/** Where a two-legged figure's outfit attaches. */
export interface Joints {
  head: Spot;
  /** A spot on the head, which turns by itself when the figure glances round. */
  onHead(ahead: number, right: number, up: number): Spot;
  hand: Spot;
  /** The way the weapon points. */
  blade: Spot;
  offHand: Spot;
}

interface Colors {
  skin: string;
  cloth: string;
  legs: string;
  eyes?: string;
}

/** The weapon arm's yaw and pitch. */
function swing({ act, progress, side, stride, pace, time }: Stance): [number, number] {
  const eased = easeOut(progress);
  if (act === "windup") return [mix(0.7, 2.1 * side, eased), mix(0.5, 0.9, eased)];
  if (act === "strike") return [mix(1.7, -1.3, eased) * side, mix(0.4, -0.1, eased)];
  if (act === "recover") return [mix(-1.3 * side, 0.7, progress ** 2), mix(-0.1, 0.6, progress)];
  if (act === "cast") return [0.35, 1.1 + Math.sin(time * 12) * 0.08];
  if (act === "guard") return [-0.9, 0.7];
  if (act === "dead") return [1.4, 0.2];
  return [0.65 + Math.sin(stride) * 0.25 * pace, 0.8 - pace * 0.3];
}

function posture(rig: Rig, { act, progress, pace, poses, time, stride }: Stance): void {
  const limp = /limp|wound|clutch|hunch|stagger/i.test(poses);
  const bob = Math.abs(Math.cos(stride)) * 0.06 * pace + Math.sin(time * 2.4) * 0.015;
  if (act === "dead") rig.lean(-1.5 * easeOut(progress), 0.2);
  else if (act === "roll") rig.lean(TURN * progress, 0.75, 0.25);
  else if (act === "hurt") rig.lean(-0.4 * (1 - progress * 0.6), 0.3);
  else if (act === "strike") rig.lean(0.28, 0.3, 0.05);
  else if (act === "windup") rig.lean(-0.15 * progress, 0.3, 0.04);
  else if (act === "guard") rig.lean(0.12, 0.3, 0.1);
  else if (limp) rig.lean(0.3, 0.4, 0.06 + Math.max(0, Math.sin(stride)) * 0.12 * pace);
  else rig.lean(0.14 * pace, 0.4, (/combat|ready|guard|alert/i.test(poses) ? 0.05 : 0) - bob);
}

function offHandOf({ act, poses, stride, pace, airborne, time }: Stance): Spot {
  if (act === "guard") return [0.45, -0.05, 1];
  if (act === "cast") return [0.45, -0.3, 1.2];
  if (airborne || /wad|swim|splash/i.test(poses)) return [0.1, -0.58, 1.15];
  if (/limp|wound|clutch/i.test(poses)) return [0.28, -0.05, 0.8];
  if (/wall|trail|touch/i.test(poses)) return [-0.1, -0.7, 1];
  if (/wave|cheer|stretch/i.test(poses)) return [0.1, -0.45 + Math.sin(time * 9) * 0.1, 1.55];
  return [0.16 - Math.sin(stride) * 0.2 * pace, -0.42, 0.74];
}

/** Adds legs, trunk, arms and head, posed for the stance. */
export function buildBody(rig: Rig, stance: Stance, colors: Colors): Joints {
  posture(rig, stance);
  const tucked = stance.airborne || stance.act === "roll";
  for (const side of SIDES) {
    const step = Math.sin(stance.stride) * side * stance.pace;
    const lift = Math.max(0, Math.cos(stance.stride) * side) * 0.16 * stance.pace;
    const foot: Spot = tucked ? [side * 0.18, side * 0.16, 0.3] : [step * 0.34, side * 0.16, 0.09 + lift];
    rig.limb([0, side * 0.13, 0.55], foot, 0.12, 0.09, colors.legs);
    rig.limb(foot, plus(foot, [0.11, 0, -0.01]), 0.1, 0.09, shade(colors.legs, -0.35));
  }
  rig.limb([0, 0, 0.66], [0, 0, 0.95], 0.25, 0.29, colors.cloth);

  const [yaw, pitch] = swing(stance);
  const hand = plus([0.05, 0.14, 0.78], towards(yaw, pitch - 0.7), 0.46);
  const offHand = offHandOf(stance);
  rig.limb([0, 0.29, 1.02], hand, 0.1, 0.08, shade(colors.cloth, -0.15));
  rig.limb([0, -0.29, 1.02], offHand, 0.1, 0.08, shade(colors.cloth, -0.15));
  rig.ball(hand, 0.09, colors.skin, 0.05);
  rig.ball(offHand, 0.09, colors.skin, 0.05);

  const head: Spot = [0.03, 0, 1.42];
  const turn = /glanc|look/i.test(stance.poses) ? Math.sin(stance.time * 1.5) * 0.9 : 0;
  const onHead = (ahead: number, right: number, up: number): Spot =>
    plus(head, [
      ahead * Math.cos(turn) - right * Math.sin(turn),
      ahead * Math.sin(turn) + right * Math.cos(turn),
      up,
    ]);
  rig.ball(head, 0.29, colors.skin);
  for (const side of SIDES) rig.ball(onHead(0.25, side * 0.11, 0.03), 0.042, colors.eyes ?? INK, 0.02);
  return { head, onHead, hand, blade: towards(yaw, pitch), offHand };
}

export function buildCape(rig: Rig, { time, pace }: Stance, color: string): void {
  const trail = -0.36 - pace * 0.35;
  const hem = (right: number): Spot => [
    trail + Math.sin(time * 7 + right * 5) * (0.02 + pace * 0.07) - (0.36 - Math.abs(right)) * 0.3,
    right,
    0.22 + pace * 0.3,
  ];
  rig.plate([[-0.17, -0.26, 1.14], [-0.17, 0.26, 1.14], hem(0.36), hem(0.12), hem(-0.12), hem(-0.36)], color);
}
