import { type ArenaData, obstaclesIn, regionsIn } from "../../../src/index.ts";
import type { Doors } from "./doors.ts";
import { type Bounds, isWater, traceShape, wallTorches } from "./floor.ts";
import {
  boxOf,
  drawBricks,
  drawMass,
  drawPrism,
  jointsOf,
  MASONRY,
  torchesOn,
  type Wall,
} from "./masonry.ts";
import { blot, glow, INK, LIFT, noise, oval, type Pen, TILT } from "./paint.ts";

/** Something upright. Props are drawn in order of `y`, so that near ones cover far ones. */
export interface Prop {
  y: number;
  draw(): void;
}

const EDGE = 1.1;

function drawFlame(pen: Pen, x: number, y: number, time: number): void {
  const flicker = Math.sin(time * 11 + x * 3) * 0.5 + Math.sin(time * 17 + y) * 0.5;
  glow(pen, "#ff8a35", x, y - 0.25, 1.9 + flicker * 0.12, 0.8);
  for (const [size, color] of [
    [1, "#f0602a"],
    [0.7, "#ffb23e"],
    [0.38, "#fff3c4"],
  ] as const) {
    const tipX = x + flicker * 0.1 * size;
    pen.beginPath();
    pen.moveTo(tipX, y - (0.85 + flicker * 0.1) * size);
    pen.bezierCurveTo(x + 0.1 * size, y - 0.45 * size, x + 0.5 * size, y, x, y + 0.03);
    pen.bezierCurveTo(
      x - 0.5 * size,
      y,
      x - 0.1 * size,
      y - 0.45 * size,
      tipX,
      y - (0.85 + flicker * 0.1) * size,
    );
    pen.fillStyle = color;
    pen.fill();
  }
  for (let ember = 0; ember < 3; ember++) {
    const age = (time * 0.6 + noise(x, ember)) % 1;
    blot(pen, "#ffb23e", x + Math.sin(age * 7 + ember * 2) * 0.25, y - 0.5 - age * 1.4, 0.04 * (1 - age));
  }
}

function drawWall(pen: Pen, wall: Wall, tall: number, view: Bounds): void {
  const left = wall.x - wall.width / 2;
  const foot = (wall.y + wall.height / 2) * TILT;
  const rise = tall * LIFT;
  const depth = wall.height * TILT;
  drawBricks(pen, [left, left + wall.width], foot, tall, view);
  pen.fillStyle = "#655c73";
  pen.fillRect(left, foot - rise - depth, wall.width, depth);
  pen.fillStyle = "#4e465b";
  pen.fillRect(left + 0.1, foot - rise - depth + 0.08, wall.width - 0.2, depth - 0.16);
  pen.fillStyle = "#393243";
  const firstJoint = left + 1.6 * Math.max(1, Math.floor((view.left - left) / 1.6));
  for (let x = firstJoint; x < Math.min(view.right, left + wall.width - 0.5); x += 1.6)
    pen.fillRect(x, foot - rise - depth, 0.04, depth);
  const firstCourse = 1.2 * Math.max(1, Math.floor((foot - rise - view.bottom * TILT) / 1.2));
  for (let y = firstCourse; y < Math.min(depth - 0.4, foot - view.top * TILT); y += 1.2)
    pen.fillRect(left, foot - rise - y, wall.width, 0.04);
  pen.strokeStyle = INK;
  pen.lineWidth = 0.05;
  pen.strokeRect(left, foot - rise - depth, wall.width, rise + depth);
}

function drawDrum(pen: Pen, x: number, foot: number, radius: number, rise: number): void {
  const stone = pen.createLinearGradient(x - radius, 0, x + radius, 0);
  for (const [at, color] of [
    [0, "#3d3548"],
    [0.3, "#6f6379"],
    [0.7, "#433a4e"],
    [1, "#262030"],
  ] as const) {
    stone.addColorStop(at, color);
  }
  pen.beginPath();
  pen.ellipse(x, foot, radius, radius * TILT, 0, 0, Math.PI);
  pen.ellipse(x, foot - rise, radius, radius * TILT, 0, Math.PI, 0);
  pen.closePath();
  pen.fillStyle = stone;
  pen.fill();
  pen.strokeStyle = INK;
  pen.lineWidth = 0.05;
  pen.stroke();
  blot(pen, "#7a6c7c", x, foot - rise, radius - 0.02, radius * TILT - 0.02);
}

function drawPillar(pen: Pen, { x, y, radius }: ArenaData["pillars"][number], time: number): void {
  const foot = y * TILT;
  const shaft = radius * 0.8;
  drawDrum(pen, x, foot, radius, 0.35);
  drawDrum(pen, x, foot - 0.35, shaft, 1.9);
  pen.fillStyle = "#120d1640";
  for (const across of [-0.8, -0.45, 0, 0.45, 0.8]) {
    pen.fillRect(
      x + across * shaft - 0.03,
      foot - 2.25 + Math.sqrt(1 - across * across) * shaft * TILT,
      0.06,
      1.85,
    );
  }
  drawDrum(pen, x, foot - 2.2, radius * 0.93, 0.28);
  blot(pen, "#241a20", x, foot - 2.48, radius * 0.58, radius * 0.58 * TILT);
  blot(pen, "#a8401c", x, foot - 2.44, radius * 0.42, radius * 0.42 * TILT);
  drawFlame(pen, x, foot - 2.42, time);
}

function drawTorch(pen: Pen, x: number, top: number, time: number): void {
  pen.fillStyle = "#17111a";
  pen.fillRect(x - 0.07, top + 0.05, 0.14, 0.6);
  pen.fillRect(x - 0.22, top, 0.44, 0.16);
  drawFlame(pen, x, top, time);
}

function drawFarWall(pen: Pen, arena: ArenaData, view: Bounds, time: number): void {
  const foot = (-arena.height / 2) * TILT;
  drawWall(
    pen,
    { x: 0, y: -(arena.height + EDGE) / 2, width: arena.width + EDGE * 2, height: EDGE },
    3,
    view,
  );
  for (const { x } of wallTorches(arena, view)) {
    drawTorch(pen, x, foot - 1.55, time);
    if (x + 5 > arena.width / 2) continue;
    pen.beginPath();
    for (const [right, up] of [
      [-0.55, 2.55],
      [0.55, 2.55],
      [0.55, 0.5],
      [0, 0.9],
      [-0.55, 0.5],
    ] as const) {
      pen.lineTo(x + 4 + right, foot - up);
    }
    pen.fillStyle = "#7c2127";
    pen.fill();
    blot(pen, "#d9a846", x + 4, foot - 1.75, 0.26);
    blot(pen, "#7c2127", x + 4, foot - 1.75, 0.07, 0.22);
  }
}

/** Walls and pillars in view. Those standing in front of `clear` turn see-through. */
export function sceneryProps(
  pen: Pen,
  arena: ArenaData,
  doors: Doors,
  view: Bounds,
  time: number,
  clear: readonly { x: number; y: number }[],
): Prop[] {
  const props: Prop[] = [];
  const add = (at: Wall, y: number, draw: () => void): void => {
    const back = at.y - at.height / 2;
    if (at.x + at.width / 2 < view.left || at.x - at.width / 2 > view.right) return;
    if (at.y + at.height / 2 < view.top || back > view.bottom) return;
    const hides = clear.some(
      (unit) => Math.abs(unit.x - at.x) < at.width / 2 && unit.y < back && unit.y > back - 2.6,
    );
    props.push({
      y,
      draw() {
        pen.globalAlpha = hides ? 0.55 : 1;
        draw();
        pen.globalAlpha = 1;
      },
    });
  };
  const { width, height } = arena;
  if (view.top < -height / 2) props.push({ y: -Infinity, draw: () => drawFarWall(pen, arena, view, time) });
  for (const side of [-1, 1]) {
    const wall = { x: (side * (width + EDGE)) / 2, y: 0, width: EDGE, height };
    add(wall, -height, () => drawWall(pen, wall, 0.6, view));
  }
  const near = { x: 0, y: (height + EDGE) / 2, width: width + EDGE * 2, height: EDGE };
  if (view.bottom > height / 2) props.push({ y: Infinity, draw: () => drawWall(pen, near, 0.6, view) });
  for (const shape of obstaclesIn(arena, boxOf(view))) {
    if ("radius" in shape) {
      add({ ...shape, width: shape.radius * 2, height: shape.radius * 2 }, shape.y, () =>
        drawPillar(pen, shape, time),
      );
      continue;
    }
    const back = shape.y - shape.height / 2;
    const joints = shape.points ? null : jointsOf(arena, shape);
    if (joints?.hidden) continue;
    if (shape.name !== undefined) add(shape, back, () => doors.draw(pen, shape));
    else if (!joints) props.push({ y: back, draw: () => drawPrism(pen, shape) });
    else if (joints.alone) add(shape, back, () => drawWall(pen, shape, 1.7, view));
    else props.push({ y: back, draw: () => drawMass(pen, shape, joints, view) });
    for (const { x, y } of torchesOn(arena, shape, view))
      props.push({ y, draw: () => drawTorch(pen, x, y * TILT - MASONRY * 0.7, time) });
  }
  return props;
}

/** Ripples. The pen is on the ground. */
export function drawWater(pen: Pen, arena: ArenaData, view: Bounds, time: number): void {
  for (const region of regionsIn(arena, boxOf(view)).filter(isWater)) {
    const [width, height] =
      "radius" in region ? [region.radius * 2, region.radius * 2] : [region.width, region.height];
    pen.save();
    pen.beginPath();
    traceShape(pen, region);
    pen.clip();
    pen.lineWidth = 0.05;
    pen.strokeStyle = "#9fe0f0";
    for (let ripple = 0; ripple < Math.min(30, (width * height) / 6); ripple++) {
      const life = time * 0.3 + noise(ripple, 3);
      const turn = Math.floor(life);
      pen.globalAlpha = Math.sin((life - turn) * Math.PI) * 0.22;
      oval(
        pen,
        region.x + (noise(ripple, turn) - 0.5) * width,
        region.y + (noise(turn, ripple + 9) - 0.5) * height,
        (life - turn) * 0.9,
      );
      pen.stroke();
    }
    pen.restore();
  }
}
