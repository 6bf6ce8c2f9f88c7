import { INK, shade } from "../paint.ts";
import { buildBody, buildCape } from "./body.ts";
import { plus, type Rig, SIDES, type Spot } from "./rig.ts";
import type { Figure, Stance } from "./stance.ts";

const SKIN = "#f0c19b";
const STEEL = "#c3ccd9";
const GOLD = "#f2c14e";
const WOOD = "#8a5a34";

function blade(rig: Rig, hand: Spot, way: Spot, length: number): void {
  const hilt = plus(hand, way, 0.12);
  const across: Spot = [-way[1], way[0], 0];
  rig.limb(hilt, plus(hand, way, length), 0.075, 0.025, "#eef3fa");
  rig.limb(plus(hilt, across, -0.17), plus(hilt, across, 0.17), 0.04, 0.04, GOLD, 0.3);
}

function staff(rig: Rig, stance: Stance, hand: Spot, way: Spot, light: string): void {
  const upright: Spot = [way[0] * 0.7, way[1] * 0.7, way[2] + 0.2];
  const tip = plus(hand, upright, 0.95);
  rig.limb(plus(hand, upright, -0.55), tip, 0.035, 0.05, WOOD);
  rig.ball(tip, 0.12, light, 0.3);
  if (stance.act !== "dead") rig.light(tip, stance.act === "cast" ? 1.2 : 0.55, light);
}

function robe(rig: Rig, color: string): void {
  rig.limb([-0.02, 0, 0.4], [0, 0, 0.8], 0.34, 0.24, color, 0.09);
}

function hood(rig: Rig, onHead: (a: number, b: number, c: number) => Spot, color: string): void {
  rig.limb(onHead(-0.09, 0, 0.05), onHead(-0.42, 0, 0.2), 0.34, 0.06, color, 0.02);
  rig.limb(onHead(0.06, -0.13, 0.22), onHead(0.06, 0.13, 0.22), 0.15, 0.15, color, 0.02);
}

const person = (build: Figure["build"]): Figure => ({ radius: 0.42, height: 1.85, build });

export const knight = person((rig, stance) => {
  const { color } = stance;
  const {
    onHead,
    hand,
    blade: way,
    offHand,
  } = buildBody(rig, stance, { skin: STEEL, cloth: color, legs: "#77808f" });
  buildCape(rig, stance, shade(color, -0.35));
  rig.limb(onHead(0.25, -0.14, 0.03), onHead(0.25, 0.14, 0.03), 0.05, 0.05, INK, 0.03);
  rig.limb(onHead(0.02, 0, 0.35), onHead(-0.36, 0, 0.27), 0.11, 0.06, "#e0483e", 0.1);
  for (const side of SIDES) rig.ball([0, side * 0.32, 1.07], 0.16, STEEL);
  blade(rig, hand, way, 1.15);
  const shield = (size: number, out: number): Spot[] =>
    [
      [-0.3, 0.32],
      [0, 0.4],
      [0.3, 0.32],
      [0.28, -0.12],
      [0, -0.45],
      [-0.28, -0.12],
    ].map(([right = 0, up = 0]) =>
      plus(offHand, [out + right * size * 0.55, right * size - out * 0.5, up * size]),
    );
  rig.plate(shield(1, 0.12), GOLD);
  rig.plate(shield(0.74, 0.14), shade(color, -0.15));
});

export const mage = person((rig, stance) => {
  const { color } = stance;
  const { onHead, hand, blade: way } = buildBody(rig, stance, { skin: SKIN, cloth: color, legs: "#3a2f4d" });
  robe(rig, shade(color, -0.12));
  rig.limb(onHead(0.2, 0, -0.17), onHead(0.3, 0, -0.46), 0.13, 0.03, "#eceaf2", 0.2);
  const brim = Array.from({ length: 14 }, (_, step) => {
    const angle = (step / 14) * Math.PI * 2;
    return onHead(Math.cos(angle) * 0.44 - 0.08, Math.sin(angle) * 0.44, 0.23 + Math.cos(angle) * 0.1);
  });
  rig.plate(brim, shade(color, -0.4), 0.1);
  rig.limb(onHead(-0.08, 0, 0.33), onHead(-0.32, 0, 0.92), 0.23, 0.03, color, 0.15);
  staff(rig, stance, hand, way, "#7fd8ff");
});

export const cleric = person((rig, stance) => {
  const { color } = stance;
  const {
    onHead,
    hand,
    blade: way,
  } = buildBody(rig, stance, { skin: SKIN, cloth: "#f1ead8", legs: "#6b5a45" });
  robe(rig, "#f1ead8");
  buildCape(rig, stance, color);
  hood(rig, onHead, color);
  rig.limb([0.27, 0, 1], [0.33, 0, 0.35], 0.07, 0.08, color, 0.1);
  staff(rig, stance, hand, way, "#ffe08a");
});

export const rogue = person((rig, stance) => {
  const cloth = shade(stance.color, -0.3);
  const {
    onHead,
    hand,
    blade: way,
    offHand,
  } = buildBody(rig, stance, { skin: SKIN, cloth, legs: "#2f2b38" });
  hood(rig, onHead, stance.color);
  rig.limb(onHead(0.17, -0.1, -0.15), onHead(0.17, 0.1, -0.15), 0.12, 0.12, "#2f2b38", 0.12);
  rig.limb(
    [-0.2, 0, 1.15],
    [-0.7 - stance.pace * 0.2, Math.sin(stance.time * 8) * 0.14, 0.85 + stance.pace * 0.3],
    0.08,
    0.04,
    "#d8433b",
  );
  blade(rig, hand, way, 0.7);
  blade(rig, offHand, [0.9, -0.3, 0.2], 0.6);
});

export const archer = person((rig, stance) => {
  const { color } = stance;
  const { onHead, hand } = buildBody(rig, stance, { skin: SKIN, cloth: "#8a6a45", legs: "#463a2c" });
  buildCape(rig, stance, shade(color, -0.3));
  hood(rig, onHead, color);
  rig.limb([-0.34, -0.12, 0.7], [-0.36, 0.2, 1.3], 0.09, 0.1, WOOD, 0.1);
  const bend = (up: number): Spot => plus(hand, [0.12 - up * up * 0.8, 0, up]);
  for (const up of [-0.6, -0.3, 0, 0.3]) rig.limb(bend(up), bend(up + 0.3), 0.04, 0.04, "#c99552");
  rig.limb(bend(-0.6), bend(0.6), 0.008, 0.008, "#f5efe0");
});

export const goblin: Figure = {
  radius: 0.5,
  height: 1.75,
  build(rig, stance) {
    const skin = stance.color;
    const joints = buildBody(rig, stance, {
      skin,
      cloth: "#6e4a2c",
      legs: shade(skin, -0.25),
      eyes: "#ffe14a",
    });
    const { onHead, hand, blade: way } = joints;
    const twitch = Math.sin(stance.time * 5) * 0.04;
    for (const side of SIDES) {
      rig.limb(
        onHead(0, side * 0.26, 0.02),
        onHead(-0.16, side * 0.72, 0.2 + twitch),
        0.13,
        0.015,
        skin,
        -0.1,
      );
      rig.limb(onHead(0.24, side * 0.1, -0.19), onHead(0.3, side * 0.11, -0.09), 0.03, 0.01, "#fff", 0.15);
    }
    rig.limb(onHead(0.25, 0, -0.04), onHead(0.47, 0, -0.12), 0.07, 0.025, shade(skin, -0.15), 0.1);
    rig.limb(onHead(0, 0, 0.24), onHead(-0.18, 0, 0.44), 0.1, 0.02, "#a8352b", 0.05);
    rig.limb(hand, plus(hand, way, 0.8), 0.045, 0.15, WOOD);
    rig.limb(plus(hand, way, 0.75), plus(hand, way, 1.08), 0.05, 0.01, STEEL);
  },
};

/** For a template that names no figure: a stone guardian in the template's colour. */
export const guardian = person((rig, stance) => {
  const { color } = stance;
  const colors = { skin: shade(color, 0.25), cloth: color, legs: shade(color, -0.4), eyes: "#fffbd0" };
  const { onHead, hand, offHand } = buildBody(rig, stance, colors);
  for (const side of SIDES) {
    rig.ball([0, side * 0.34, 1.08], 0.19, shade(color, -0.2));
    rig.limb(onHead(0, side * 0.2, 0.18), onHead(0.05, side * 0.36, 0.48), 0.07, 0.015, "#efe4c8");
  }
  rig.ball(hand, 0.17, colors.skin, 0.08);
  rig.ball(offHand, 0.17, colors.skin, 0.08);
  rig.ball([0.27, 0, 0.92], 0.07, "#fffbd0");
});

export const dummy = person((rig, { act, progress }) => {
  rig.limb([0, -0.3, 0.05], [0, 0.3, 0.05], 0.08, 0.08, WOOD);
  rig.limb([-0.3, 0, 0.05], [0.3, 0, 0.05], 0.08, 0.08, WOOD);
  rig.lean(act === "dead" ? -1.4 * progress : act === "hurt" ? Math.sin(progress * 9) * -0.25 : 0, 0.1);
  rig.limb([0, 0, 0.1], [0, 0, 0.7], 0.07, 0.07, WOOD);
  rig.limb([0, -0.66, 1.08], [0, 0.66, 1.08], 0.055, 0.055, WOOD, -0.2);
  rig.limb([0, 0, 0.75], [0, 0, 1], 0.27, 0.31, "#c9a45f");
  rig.ball([0, 0, 1.5], 0.26, "#dcc088");
  rig.limb([0, 0, 1.72], [0, 0.06, 1.92], 0.04, 0.09, "#e8cf62", 0.1);
  for (const side of SIDES) {
    rig.limb([0, side * 0.62, 1.08], [0, side * 0.78, 1.06], 0.05, 0.1, "#e8cf62");
    rig.ball([0.22, side * 0.1, 1.53], 0.04, INK, 0.02);
  }
  rig.ball([0.22, 0, 0.92], 0.17, "#c8382f", 0.01);
  rig.ball([0.25, 0, 0.92], 0.08, "#f5efe0", 0.01);
});
