import { easeOut, INK, shade } from "../paint.ts";
import { buildBody } from "./body.ts";
import { plus, type Rig, SIDES } from "./rig.ts";
import type { Figure, Stance } from "./stance.ts";

const BONE = "#e8e0cc";
const EYES = "#ffe14a";

/** Rears before a blow, lunges with it, and sinks to the ground in death from `lying` metres up. */
function lunge(rig: Rig, { act, progress }: Stance, lying: number): void {
  if (act === "dead") rig.lean(0, 0, lying * easeOut(progress));
  else if (act === "windup" || act === "hurt") rig.lean(-0.3, 0.1);
  else if (act === "strike" || act === "cast") rig.lean(0.3, 0.1);
}

export const slime: Figure = {
  radius: 0.5,
  height: 1.05,
  build(rig, stance) {
    const { color, stride, pace, act, progress } = stance;
    const flat = act === "dead" ? 1 - 0.6 * progress : 1;
    const hop = Math.abs(Math.sin(stride)) * 0.22 * pace;
    lunge(rig, stance, 0.1);
    rig.limb([0, 0, 0.28 + hop], [-0.05, 0, (0.58 + hop * 1.5) * flat], 0.48 * flat, 0.33 * flat, color);
    for (const side of SIDES) {
      rig.ball([0.32, side * 0.17, (0.6 + hop) * flat], 0.1, "#fff", 0.05);
      rig.ball([0.38, side * 0.17, (0.6 + hop) * flat], 0.05, INK, 0.07);
    }
  },
};

export const bat: Figure = {
  radius: 0.4,
  height: 1.55,
  build(rig, stance) {
    const { color, time } = stance;
    const flap = Math.sin(time * 13) * 0.35;
    lunge(rig, stance, 0.9);
    rig.limb([-0.12, 0, 0.95], [0.05, 0, 1.12], 0.13, 0.21, color);
    for (const side of SIDES) {
      rig.plate(
        [
          [0.08, side * 0.12, 1.15],
          [0.15, side * 0.5, 1.4 + flap * 0.6],
          [-0.1, side * 0.95, 1.1 + flap],
          [-0.15, side * 0.6, 1.05 + flap * 0.5],
          [-0.3, side * 0.45, 0.85 + flap * 0.4],
          [-0.15, side * 0.1, 0.92],
        ],
        shade(color, -0.2),
      );
      rig.limb([0.05, side * 0.11, 1.27], [0.02, side * 0.17, 1.5], 0.07, 0.01, color);
      rig.ball([0.22, side * 0.08, 1.15], 0.04, EYES, 0.05);
    }
  },
};

export const beast: Figure = {
  radius: 0.5,
  height: 1.25,
  build(rig, stance) {
    const { color, stride, pace, time } = stance;
    lunge(rig, stance, 0.35);
    rig.limb([-0.35, 0, 0.58], [0.22, 0, 0.66], 0.23, 0.31, color);
    rig.limb([-0.55, 0, 0.66], [-0.95, Math.sin(time * 6) * 0.14, 0.85], 0.1, 0.04, shade(color, -0.2));
    rig.ball([0.55, 0, 0.86], 0.23, color, 0.03);
    rig.limb([0.66, 0, 0.8], [0.92, 0, 0.74], 0.13, 0.08, shade(color, 0.25), 0.04);
    for (const side of SIDES) {
      for (const end of SIDES) {
        const step = Math.sin(stride) * side * end * pace * 0.26;
        const ahead = end * 0.32 - 0.05;
        rig.limb([ahead, side * 0.17, 0.5], [ahead + step, side * 0.19, 0.07], 0.1, 0.07, shade(color, -0.3));
      }
      rig.limb([0.48, side * 0.14, 1.02], [0.42, side * 0.2, 1.26], 0.08, 0.01, shade(color, -0.2));
      rig.ball([0.71, side * 0.12, 0.94], 0.04, EYES, 0.06);
    }
  },
};

export const spider: Figure = {
  radius: 0.5,
  height: 0.95,
  build(rig, stance) {
    const { color, stride, pace } = stance;
    lunge(rig, stance, 0.2);
    rig.ball([-0.28, 0, 0.52], 0.36, color);
    rig.ball([0.22, 0, 0.4], 0.22, shade(color, -0.25));
    for (const side of SIDES) {
      rig.ball([0.4, side * 0.08, 0.47], 0.045, "#ff5a4a", 0.05);
      for (let leg = 0; leg < 4; leg++) {
        const ahead = 0.55 - leg * 0.36 + Math.sin(stride * 2 + leg * Math.PI) * side * pace * 0.14;
        rig.limb([0.1, side * 0.12, 0.4], [ahead * 0.7, side * 0.52, 0.66], 0.04, 0.035, shade(color, -0.4));
        rig.limb([ahead * 0.7, side * 0.52, 0.66], [ahead, side * 0.78, 0], 0.035, 0.015, shade(color, -0.4));
      }
    }
  },
};

export const ghost: Figure = {
  radius: 0.45,
  height: 1.75,
  build(rig, stance) {
    const { color, time } = stance;
    const up = Math.sin(time * 3) * 0.08;
    lunge(rig, stance, 0.9);
    rig.limb([0.05, 0, 1.25 + up], [-0.35, Math.sin(time * 4) * 0.15, 0.3 + up], 0.37, 0.07, color);
    for (const side of SIDES) {
      rig.limb([0.05, side * 0.3, 1.05 + up], [0.5, side * 0.36, 0.9 - up], 0.11, 0.04, shade(color, 0.2));
      rig.ball([0.36, side * 0.13, 1.33 + up], 0.07, INK, 0.2);
    }
  },
};

export const skeleton: Figure = {
  radius: 0.42,
  height: 1.8,
  build(rig, stance) {
    const cloth = shade(stance.color, -0.25);
    const { onHead, hand, blade } = buildBody(rig, stance, { skin: BONE, cloth, legs: BONE });
    for (const side of SIDES) rig.ball(onHead(0.23, side * 0.12, 0.03), 0.08, INK, 0.04);
    for (const up of [0.7, 0.84, 0.98])
      rig.limb([0.24, -0.16, up], [0.24, 0.16, up], 0.035, 0.035, BONE, 0.08);
    rig.limb(hand, plus(hand, blade, 0.85), 0.06, 0.02, "#9a8f86");
  },
};
