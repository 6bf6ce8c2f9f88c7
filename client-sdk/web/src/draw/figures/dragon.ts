import { easeOut, mix, shade } from "../paint.ts";
import { plus, type Rig, SIDES, type Spot, towards } from "./rig.ts";
import type { Figure, Stance } from "./stance.ts";

const BONE = "#f1e3c2";
const BELLY = "#e9b765";

/** How far the head is thrust out (negative: reared back), how open the jaw is, and how high the wings are. */
function attitude({ act, progress, time, pace }: Stance): { thrust: number; jaw: number; wings: number } {
  const eased = easeOut(progress);
  const flap = Math.sin(time * (2 + Math.round(pace) * 3));
  if (act === "windup") return { thrust: -eased, jaw: eased * 0.5, wings: 0.45 + eased * 0.55 };
  if (act === "strike") return { thrust: mix(-0.4, 1, eased), jaw: 1, wings: mix(0.9, 0, eased) };
  if (act === "recover") return { thrust: 1 - progress, jaw: 1 - eased, wings: progress * 0.4 };
  if (act === "cast") return { thrust: -0.6, jaw: 0.9, wings: 0.8 + Math.sin(time * 9) * 0.2 };
  if (act === "guard") return { thrust: -0.3, jaw: 0, wings: 0.15 };
  if (act === "hurt") return { thrust: -0.5, jaw: 0.7, wings: 0.7 };
  if (act === "dead") return { thrust: eased * 1.4, jaw: 0.4, wings: mix(0.5, -0.2, eased) };
  return { thrust: Math.sin(time * 1.3) * 0.08, jaw: 0.08, wings: 0.45 + flap * 0.16 };
}

function buildWing(rig: Rig, side: number, raised: number, folded: boolean, color: string): void {
  const root: Spot = [0.35, side * 0.5, 1.7];
  // A guarding dragon wraps its wings round its front.
  const sweep = folded ? -1.15 : 0;
  const wrist = plus(root, towards(side * (1.35 + sweep * 0.4), raised + 0.25), 1.45);
  const tips = [0, 1, 2].map((finger) =>
    plus(
      wrist,
      towards(side * (1.5 + finger * 0.62 + sweep * 1.5), raised - 0.5 - finger * 0.16),
      1.9 - finger * 0.12,
    ),
  );
  const edge: Spot[] = [...tips, [-0.9, side * 0.45, 1.45]];
  edge.slice(1).forEach((to, index) => {
    const from = edge[index] ?? to;
    const scallop = plus(plus(plus([0, 0, 0], from, 0.39), to, 0.39), wrist, 0.22);
    const inner = index === 2 ? [root] : [];
    rig.plate([wrist, from, scallop, to, ...inner], shade("#e2763a", -0.12 - index * 0.12));
  });
  rig.limb(root, wrist, 0.19, 0.11, color, 0.25);
  for (const tip of tips) rig.limb(wrist, tip, 0.08, 0.025, shade(color, -0.3), 0.45);
  rig.limb(wrist, plus(wrist, [0.34, 0, 0.16]), 0.07, 0.01, BONE, 0.3);
}

function buildHead(rig: Rig, { color, act }: Stance, head: Spot, jaw: number): void {
  const at = (ahead: number, right: number, up: number): Spot => plus(head, [ahead, right, up]);
  rig.limb(at(0.1, 0, -0.2), at(0.78 - jaw * 0.12, 0, -0.27 - jaw * 0.45), 0.23, 0.13, BELLY, -0.12);
  rig.ball(head, 0.43, color, 0.1);
  rig.limb(at(0.25, 0, -0.02), at(0.88, 0, -0.08), 0.3, 0.2, shade(color, 0.08), 0.08);
  for (const side of SIDES) {
    const bend = at(-0.5, side * 0.46, 0.5);
    rig.limb(at(-0.12, side * 0.27, 0.25), bend, 0.12, 0.08, BONE, 0.2);
    rig.limb(bend, at(-0.8, side * 0.42, 0.95), 0.08, 0.01, BONE, 0.2);
    rig.limb(at(-0.1, side * 0.38, -0.1), at(-0.45, side * 0.68, -0.05), 0.1, 0.01, shade(color, -0.3));
    rig.limb(at(0.76, side * 0.14, -0.22), at(0.78, side * 0.14, -0.42), 0.045, 0.01, "#fff");
    rig.ball(at(0.95, side * 0.09, 0.04), 0.035, "#2a0d0d", 0.2);
    if (act !== "dead")
      rig.limb(at(0.36, side * 0.22, 0.16), at(0.22, side * 0.32, 0.22), 0.04, 0.075, "#ffe14a", 0.25);
  }
  for (const right of [-0.16, 0, 0.16]) {
    rig.limb(at(0.02, right, 0.4), at(0.04, right * 1.4, right ? 0.66 : 0.76), 0.08, 0.02, "#ffd24d", 0.35);
  }
  if (jaw > 0.45 && act !== "dead") rig.light(at(0.9, 0, -0.35), 1.3 * jaw, "#ff8a2a");
}

function buildTail(rig: Rig, { color, time, act }: Stance): void {
  let from: Spot = [-0.9, 0, 1];
  for (let joint = 0; joint < 6; joint++) {
    const sway = act === "dead" ? joint * 0.25 : Math.sin(time * 2 - joint * 0.7) * (0.15 + joint * 0.1);
    const to = plus(from, towards(Math.PI + sway, -0.45 + joint * 0.11), 0.48);
    const girth = 0.5 - joint * 0.075;
    rig.limb(from, to, girth, girth - 0.075, color);
    rig.limb(plus(to, [0, 0, girth * 0.7]), plus(to, [-0.12, 0, girth + 0.22]), 0.08, 0.01, BONE, 0.1);
    if (joint === 5) rig.limb(to, plus(to, towards(Math.PI + sway, 0.2), 0.55), 0.19, 0.01, BELLY);
    from = to;
  }
}

export const dragon: Figure = {
  radius: 1.35,
  height: 3.5,
  build(rig, stance) {
    const { color, act, progress, stride, pace, time } = stance;
    const { thrust, jaw, wings } = attitude(stance);
    for (const side of SIDES) {
      for (const ahead of [0.65, -0.7]) {
        const step = Math.sin(stride * 0.5) * side * Math.sign(ahead) * pace * 0.4;
        const foot: Spot = [ahead + step + 0.1, side * 0.85, 0.16];
        const knee: Spot = [ahead - 0.12 + step / 2, side * 0.85, 0.6];
        rig.limb([ahead, side * 0.55, 1], knee, ahead > 0 ? 0.32 : 0.44, 0.24, shade(color, -0.12));
        rig.limb(knee, foot, 0.22, 0.21, shade(color, -0.25));
        for (const toe of [-0.13, 0, 0.13]) {
          rig.limb(
            plus(foot, [0.14, toe, -0.04]),
            plus(foot, [0.4, toe * 1.5, -0.12]),
            0.06,
            0.01,
            BONE,
            0.1,
          );
        }
      }
    }
    rig.lean(thrust * 0.12, 0.9, act === "dead" ? easeOut(progress) * 0.55 : Math.sin(time * 2) * 0.04);
    buildTail(rig, stance);
    rig.limb([-0.6, 0, 1.1], [0.45, 0, 1.25], 0.68, 0.8, color);
    rig.limb([0.85, 0, 0.95], [1.05, 0, 1.4], 0.45, 0.4, BELLY, -0.1);
    for (const ahead of [-0.8, -0.4, 0, 0.4]) {
      rig.limb([ahead, 0, 1.85 + ahead * 0.2], [ahead - 0.18, 0, 2.3 + ahead * 0.2], 0.13, 0.01, BONE, 0.15);
    }
    const neck: Spot = [1.2 + thrust * 0.3, 0, 2.05 - thrust * 0.35];
    const head: Spot = [1.6 + thrust * 0.75, Math.sin(time * 0.9) * 0.12, 2.6 - thrust * 0.85];
    rig.limb([0.75, 0, 1.5], neck, 0.52, 0.37, color);
    rig.limb(neck, head, 0.37, 0.3, color);
    buildHead(rig, stance, head, jaw);
    for (const side of SIDES) buildWing(rig, side, wings, act === "guard", color);
  },
};
