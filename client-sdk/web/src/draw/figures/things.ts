import { shade, TURN } from "../paint.ts";
import { type Rig, SIDES, type Spot } from "./rig.ts";
import type { Figure } from "./stance.ts";

const STONE = "#6f6379";
const WOOD = "#8a5a34";
const GOLD = "#f2c14e";

/** An upright prism with flat sides, narrowing from one radius to another. */
function prism(
  rig: Rig,
  sides: number,
  [low, high]: [number, number],
  [wide, narrow]: [number, number],
  color: string,
): void {
  const corner = (index: number, radius: number, up: number): Spot => {
    const angle = ((index + 0.5) / sides) * TURN;
    return [Math.cos(angle) * radius, Math.sin(angle) * radius, up];
  };
  const corners = Array.from({ length: sides }, (_, index) => index);
  for (const at of corners) {
    rig.plate(
      [
        corner(at, wide, low),
        corner(at + 1, wide, low),
        corner(at + 1, narrow, high),
        corner(at, narrow, high),
      ],
      shade(color, -0.25 + Math.sin(((at + 1) / sides) * TURN) * 0.2),
      low,
    );
  }
  rig.plate(
    corners.map((at) => corner(at, narrow, high)),
    shade(color, 0.12),
    low + wide * 0.8,
  );
}

/** What is left of a thing is a few pieces. */
function thing(
  height: number,
  usual: string,
  build: (rig: Rig, color: string, time: number) => void,
): Figure {
  return {
    radius: 0.55,
    height,
    color: usual,
    still: true,
    build(rig, { act, color, time }) {
      if (act !== "dead") return build(rig, color, time);
      for (let piece = 0; piece < 5; piece++) {
        const [ahead, right] = [Math.cos(piece * 2.4) * 0.4, Math.sin(piece * 2.4) * 0.4];
        rig.limb([ahead, right, 0.06], [ahead - right * 0.5, right, 0.06], 0.1, 0.06, shade(color, -0.3));
      }
    },
  };
}

export const crate = thing(1.2, "#b07c48", (rig, color) => {
  prism(rig, 4, [0, 0.15], [0.66, 0.66], shade(color, -0.3));
  prism(rig, 4, [0.15, 0.7], [0.6, 0.6], color);
  prism(rig, 4, [0.7, 0.85], [0.66, 0.66], shade(color, -0.15));
});

export const barrel = thing(1.35, WOOD, (rig, color) => {
  prism(rig, 10, [0, 0.45], [0.42, 0.53], color);
  prism(rig, 10, [0.45, 0.58], [0.54, 0.54], "#4a4452");
  prism(rig, 10, [0.58, 1.05], [0.53, 0.42], color);
});

export const chest = thing(1.1, WOOD, (rig) => {
  prism(rig, 4, [0, 0.42], [0.62, 0.66], WOOD);
  prism(rig, 4, [0.42, 0.52], [0.69, 0.69], GOLD);
  prism(rig, 4, [0.52, 0.78], [0.66, 0.46], WOOD);
  rig.ball([0.5, 0, 0.42], 0.09, GOLD, 1.2);
});

export const rock = thing(1.4, "#8a8096", (rig, color) => {
  prism(rig, 7, [0, 0.6], [0.58, 0.52], color);
  prism(rig, 7, [0.6, 1.1], [0.52, 0.24], color);
});

export const bush = thing(1.3, "#4f9a55", (rig, color) => {
  for (let clump = 0; clump < 6; clump++) {
    const angle = (clump / 6) * TURN;
    rig.ball([Math.cos(angle) * 0.32, Math.sin(angle) * 0.32, 0.3], 0.28, shade(color, -0.1 * (clump % 3)));
  }
  rig.ball([0, 0, 0.68], 0.34, color, 0.1);
});

export const tower = thing(2.3, "#7fd8ff", (rig, color) => {
  prism(rig, 6, [0, 1.3], [0.55, 0.38], STONE);
  prism(rig, 6, [1.3, 1.6], [0.5, 0.52], color);
  rig.ball([0, 0, 1.92], 0.18, color, 2.5);
  rig.light([0, 0, 1.92], 1, color);
});

export const banner = thing(2.3, "#d8433b", (rig, color, time) => {
  const wave = Math.sin(time * 4) * 0.1;
  prism(rig, 6, [0, 0.15], [0.35, 0.28], STONE);
  rig.limb([0, 0, 0.15], [0, 0, 2.2], 0.045, 0.035, WOOD, 0.3);
  rig.plate(
    [
      [0, 0, 2.15],
      [wave, -0.95, 2.05],
      [0, -0.7, 1.8],
      [-wave, -0.95, 1.5],
      [0, 0, 1.5],
    ],
    color,
  );
});

export const lever = thing(1.3, "#d8433b", (rig, color) => {
  prism(rig, 4, [0, 0.35], [0.55, 0.45], STONE);
  rig.limb([0, 0, 0.35], [0, 0.35, 1.05], 0.055, 0.045, "#c3ccd9", 0.6);
  rig.ball([0, 0.35, 1.05], 0.14, color, 0.7);
});

export const crystal = thing(1.9, "#7fd8ff", (rig, color, time) => {
  const up = 1.15 + Math.sin(time * 2) * 0.06;
  prism(rig, 6, [0, 0.18], [0.56, 0.52], STONE);
  prism(rig, 6, [0.18, 0.5], [0.36, 0.3], STONE);
  for (const side of SIDES) {
    const facet: Spot[] = [
      [0, 0, up + 0.55],
      [0, side * 0.28, up],
      [0, 0, up - 0.45],
    ];
    rig.plate(facet, shade(color, side * 0.25), 1);
  }
  rig.light([0, 0, up], 1.1, color);
});
