import { inRegion, type UnitInfo } from "../../../src/index.ts";
import { iconOf } from "../ui/icons.ts";
import { drawSwing, drawWarning } from "./areas.ts";
import { type ClipLook, clipLook, motionOf } from "./clips.ts";
import { figureOf } from "./figures/index.ts";
import type { Figure, Stance } from "./figures/stance.ts";
import {
  blot,
  clamp,
  colorOf,
  fade,
  glow,
  INK,
  label,
  LIFT,
  mix,
  oval,
  type Pen,
  TILT,
  TURN,
} from "./paint.ts";
import { nameOf, type GroundShape, OWN, type Scene, type SceneUnit, sideColor } from "./scene.ts";
import { drawFigure, type Sprites } from "./sprites.ts";

const SWING_SECONDS = 0.28;
const STILL_FACING = 1.95;

export const tintOf = (info: UnitInfo): string => info.color || figureOf(info).color || colorOf(info.id);
export const colorOfResource = ({ id, color }: { id: string; color: string }): string =>
  fade(color || colorOf(id), 1);

const tagged = (unit: SceneUnit, pattern: RegExp): boolean =>
  unit.buffs.some(({ info }) => pattern.test(info.id) || info.tags.some((tag) => pattern.test(tag)));

/** A unit on the stage, with the little memory that animating it takes. */
export class Actor {
  unit: SceneUnit;
  radius = 0;
  struckAt = -Infinity;
  castAt = -Infinity;
  private figure: Figure;
  private clip: ClipLook | null = null;
  private facing: number;
  private x: number;
  private y: number;
  private stride = 0;
  private pace = 0;
  private side = -1;
  private diedAt: number | null;
  private swing: { at: number; hit: NonNullable<ClipLook["hit"]> } | null = null;

  constructor(unit: SceneUnit) {
    this.unit = unit;
    this.figure = figureOf(unit.info);
    this.facing = unit.facing;
    this.x = unit.x;
    this.y = unit.y;
    this.diedAt = unit.alive ? null : -Infinity;
  }

  /** How far its top is above its feet on the screen, in metres. */
  get height(): number {
    return (this.figure.height * this.size + this.unit.z) * LIFT;
  }

  private get size(): number {
    return this.radius / this.figure.radius;
  }

  update(unit: SceneUnit, scene: Scene, time: number, elapsed: number): void {
    this.figure = figureOf(unit.info);
    this.radius = motionOf(scene.catalog, unit.info).radius || this.figure.radius;
    this.unit = unit;
    const walked = Math.min(1, Math.hypot(unit.x - this.x, unit.y - this.y));
    this.x = unit.x;
    this.y = unit.y;
    this.stride += walked * 2.6;
    if (elapsed > 0) this.pace = mix(this.pace, clamp(walked / elapsed / 3), clamp(elapsed * 12));
    const turn = unit.facing - this.facing;
    this.facing +=
      (turn - Math.round(turn / TURN) * TURN) * clamp((elapsed * 22) / Math.max(1, this.radius * 2));
    this.diedAt = unit.alive ? null : (this.diedAt ?? time);
    const clip = clipLook(scene.catalog, unit);
    if (clip !== this.clip && clip.act === "windup") this.side = -this.side;
    if (clip !== this.clip && clip.act === "strike" && clip.hit) this.swing = { at: time, hit: clip.hit };
    this.clip = clip;
  }

  /** Its shadow, ring and hit shapes. The pen is on the ground. */
  drawGround(pen: Pen, scene: Scene, time: number): void {
    const { unit, radius, clip, swing } = this;
    if (!unit.alive) return;
    const hostile = unit.team !== scene.team;
    const own = unit.id === scene.own;
    blot(pen, "#07040c66", unit.x, unit.y, (radius * 1.2) / (1 + unit.z * 0.2));
    pen.lineWidth = own ? 0.09 : 0.05;
    pen.strokeStyle = own ? OWN : fade(sideColor(unit.team, scene.team), 0.55);
    oval(pen, unit.x, unit.y, radius + 0.22);
    if (!unit.info.prop || unit.team !== 0) pen.stroke();
    this.drawUse(pen, scene, time);
    if (own) {
      pen.beginPath();
      for (const [turn, out] of [
        [-0.3, 0.3],
        [0, 0.62],
        [0.3, 0.3],
      ] as const) {
        pen.lineTo(
          unit.x + Math.cos(unit.facing + turn) * (radius + out),
          unit.y + Math.sin(unit.facing + turn) * (radius + out),
        );
      }
      pen.fillStyle = OWN;
      pen.fill();
    }
    if (unit.id === scene.target) {
      pen.lineWidth = 0.11;
      pen.strokeStyle = hostile ? "#ffb3a8" : "#d8ffe0";
      for (let quarter = 0; quarter < 4; quarter++) {
        const from = time + (quarter * TURN) / 4;
        pen.beginPath();
        pen.arc(unit.x, unit.y, radius + 0.45, from, from + 0.8);
        pen.stroke();
      }
    }
    if (scene.arena && unit.z === 0 && inRegion(scene.arena, "water", unit.x, unit.y)) {
      const age = (time * 1.4) % 1;
      pen.lineWidth = 0.07;
      pen.strokeStyle = fade("#bfefff", 0.6 * (1 - age));
      oval(pen, unit.x, unit.y, radius + age * 0.9);
      pen.stroke();
    }
    const shapeOf = (hit: NonNullable<ClipLook["hit"]>): GroundShape => ({
      ...hit,
      x: unit.x,
      y: unit.y,
      facing: unit.facing,
    });
    if (hostile && clip?.act === "windup" && clip.hit)
      drawWarning(pen, shapeOf(clip.hit), this.progress, true, 0.6);
    if (!swing) return;
    const age = Math.min((time - swing.at) / SWING_SECONDS, clip?.act === "strike" ? 0.4 : 1);
    if (age < 1)
      drawSwing(pen, shapeOf(swing.hit), age, hostile ? "#ff9a7a" : own ? "#fff0c0" : "#b9d4f0", this.side);
  }

  /** The pen is upright. With `sprites`, it is drawn as one of a crowd. */
  drawBody(pen: Pen, time: number, sprites: Sprites | null): void {
    const { unit, radius } = this;
    const presence =
      this.diedAt === null
        ? 1
        : clamp(
            (sprites ? 1.4 : 4) - (time - this.diedAt),
            unit.info.tags.includes("boss") ? 0.9 : sprites ? 0 : 0.35,
          );
    if (presence === 0) return;
    pen.save();
    pen.translate(unit.x, unit.y * TILT - unit.z * LIFT);
    pen.globalAlpha = presence * (unit.hidden ? 0.45 : 1);
    const middle = (-this.figure.height * this.size * LIFT) / 2;
    const raging = tagged(unit, /rage|frenzy|berserk/i);
    if (raging) glow(pen, "#ff2a1a", 0, middle, radius * 4, 0.75 + Math.sin(time * 9) * 0.2);
    const { figure, size } = this;
    const facing = figure.still ? STILL_FACING : this.facing;
    const body = { figure, size, facing, stance: this.stance(time), flash: time - this.struckAt < 0.07 };
    pen.save();
    if (sprites) sprites.draw(pen, `${unit.info.id} ${size} ${body.stance.color}`, body);
    else drawFigure(pen, body);
    pen.restore();
    if (unit.shield > 0) {
      blot(pen, "#9fdcff22", 0, middle, -middle * 1.3);
      pen.lineWidth = 0.04;
      pen.strokeStyle = fade("#cfeeff", 0.55 + Math.sin(time * 4) * 0.2);
      pen.stroke();
    }
    if (tagged(unit, /stun/i)) {
      for (let star = 0; star < 3; star++) {
        const angle = time * 5 + (star * TURN) / 3;
        blot(pen, "#ffe14a", Math.cos(angle) * 0.45, middle * 2 + Math.sin(angle) * 0.16, 0.08);
      }
    }
    pen.restore();
  }

  /** Health, cast bar and name, above a point in pixels. */
  drawPlate(pen: Pen, scene: Scene, x: number, y: number, extra: boolean): void {
    const { unit, clip } = this;
    if (!unit.alive) return;
    if (unit.info.interact) label(pen, unit.name, x, y - 20, 11, unit.id === scene.usable ? OWN : "#d8d0e0");
    if (unit.info.prop === true || ((extra || unit.info.prop) && unit.hp >= unit.maxHp)) return;
    const own = unit.id === scene.own;
    const width = clamp(this.radius * 76, 32, 96);
    const bar = (top: number, height: number, share: number, color: string): void => {
      pen.fillStyle = INK;
      pen.fillRect(x - width / 2 - 1, top - 1, width + 2, height + 2);
      pen.fillStyle = color;
      pen.fillRect(x - width / 2, top, width * clamp(share), height);
    };
    bar(y - 10, 4, unit.hp / unit.maxHp, sideColor(unit.team, scene.team));
    pen.fillStyle = "#dff3ff";
    pen.fillRect(x - width / 2, y - 11, width * clamp(unit.shield / unit.maxHp), 2);
    const resources = extra ? [] : unit.resources.slice(0, 3);
    resources.forEach(({ info, value, max }, row) =>
      bar(y - 5 + row * 3, 2, value / (max || 1), colorOfResource(info)),
    );
    if (clip?.act === "cast" && clip.length > 8)
      bar(y - 4 + resources.length * 3, 3, this.progress, "#ffcf5a");
    // A crowd's names would hide the fight; the frames carry the rest.
    const crowded = scene.units.length > 4;
    if ((crowded && !own) || unit.info.interact) return;
    label(pen, nameOf(unit) || unit.info.name, x, y - 20, 11, own ? OWN : "#ece5da");
    if (crowded) return;
    const shown = unit.buffs.filter(({ info }) => info.icon).slice(-6);
    shown.forEach(({ info, stacks }, index) => {
      const left = x + (index - (shown.length - 1) / 2) * 17;
      pen.font = "12px sans-serif";
      pen.fillStyle = "#fff";
      pen.fillText(iconOf(info), left, y - 35);
      if (stacks > 1) label(pen, String(stacks), left + 6, y - 31, 9, OWN);
    });
  }

  /** The ground that it blocks, and that from which it can be used. */
  private drawUse(pen: Pen, scene: Scene, time: number): void {
    const { unit, radius } = this;
    const { blocks, interact } = unit.info;
    const ring = (size: number, color: string, width: number, dash: number[]): void => {
      pen.setLineDash(dash);
      pen.lineWidth = width;
      pen.strokeStyle = color;
      oval(pen, unit.x, unit.y, size);
      pen.stroke();
      pen.setLineDash([]);
    };
    if (blocks.includes("feet")) ring(radius + 0.05, "#b5a8c4aa", 0.1, []);
    if (blocks.includes("shots")) ring(radius + 0.18, "#8fd0ffaa", 0.08, [0.5, 0.15]);
    if (blocks.includes("sight")) ring(radius + 0.32, "#d8d0e088", 0.08, [0.08, 0.2]);
    if (!interact) return;
    const glint = unit.id === scene.usable ? 0.75 + Math.sin(time * 5) * 0.2 : 0.25;
    ring(radius + interact.reach, fade(OWN, glint), 0.06, [0.3, 0.25]);
  }

  private get progress(): number {
    return this.clip?.length ? clamp(this.unit.clipTicks / this.clip.length) : 0;
  }

  private stance(time: number): Stance {
    const { unit, stride, pace, side } = this;
    let act = this.clip?.act ?? "idle";
    let progress = this.progress;
    if (this.diedAt !== null) [act, progress] = ["dead", clamp((time - this.diedAt) * 2)];
    else if (act === "idle" && time - this.castAt < 0.3) act = "cast";
    else if (unit.clip === null && time - this.struckAt < 0.4)
      [act, progress] = ["hurt", (time - this.struckAt) / 0.4];
    const poses = Object.values(unit.pose).join(" ");
    const clock = unit.alive ? time + unit.id : 0;
    return {
      time: clock,
      act,
      progress,
      side,
      stride,
      pace,
      airborne: unit.z > 0.05,
      poses,
      color: tintOf(unit.info),
    };
  }
}
