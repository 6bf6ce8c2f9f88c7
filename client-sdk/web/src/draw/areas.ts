import { blot, clamp, fade, glow, INK, LIFT, mix, noise, type Pen, TILT, TURN } from "./paint.ts";
import type { GroundShape, SceneArea } from "./scene.ts";

const LOOKS: readonly [RegExp, string][] = [
  [/fire|flame|breath|burn|lava|meteor|ember/i, "#ff7a2e"],
  [/frost|ice|snow|water/i, "#7fd8ff"],
  [/poison|venom|acid|toxic/i, "#9be04a"],
  [/lightning|spark|shock/i, "#bfe6ff"],
  [/heal|holy|light|bless|sanct/i, "#ffe9a0"],
  [/web|net/i, "#e6e2f0"],
  [/sweep|quake|rock/i, "#d9b98a"],
  [/shadow|void|arcane|curse/i, "#bb86ff"],
];

export function colorOfArea(area: SceneArea, hostile: boolean): string {
  return LOOKS.find(([pattern]) => pattern.test(area.look))?.[1] ?? (hostile ? "#ff6a4a" : "#8fd0ff");
}

/** Outlines a shape, or the first `share` of its reach. The pen is on the ground. */
export function traceShape(pen: Pen, shape: GroundShape, share = 1): void {
  const { x, y, facing, reach, arc, width } = shape;
  const inner = clamp(shape.inner ?? 0, 0, reach);
  const outer = mix(inner, reach, share);
  pen.save();
  pen.translate(x, y);
  pen.rotate(facing);
  pen.beginPath();
  if (width) pen.rect(inner, -width / 2, outer - inner, width);
  else if (arc && arc < 360) {
    const half = (arc / 720) * TURN;
    pen.arc(0, 0, outer, -half, half);
    pen.arc(0, 0, inner, half, -half, true);
    pen.closePath();
  } else {
    pen.arc(0, 0, outer, 0, TURN);
    pen.moveTo(inner, 0);
    if (inner > 0) pen.arc(0, 0, inner, TURN, 0, true);
  }
  pen.restore();
}

function paintShape(
  pen: Pen,
  shape: GroundShape,
  color: string,
  fill: number,
  edge: number,
  share = 1,
): void {
  traceShape(pen, shape, share);
  pen.fillStyle = fade(color, fill);
  pen.fill();
  pen.strokeStyle = fade(color, edge);
  pen.lineWidth = 0.08;
  pen.stroke();
}

/** A warning that fills from its origin, and is full when the blow lands. */
export function drawWarning(
  pen: Pen,
  shape: GroundShape,
  progress: number,
  hostile: boolean,
  strength = 1,
): void {
  const color = hostile ? "#ff4034" : "#6fb8ff";
  paintShape(pen, shape, color, 0.2 * strength, strength);
  paintShape(pen, shape, color, 0.3 * strength, 0.6 * strength, clamp(progress));
}

/** The exact ground that a clip's hit covers, with a bright edge sweeping over it. */
export function drawSwing(pen: Pen, shape: GroundShape, progress: number, color: string, side: number): void {
  paintShape(pen, shape, color, 0.2 * (1 - progress), 0.45 * (1 - progress));
  if (shape.width) {
    paintShape(
      pen,
      { ...shape, width: shape.width * 0.3 },
      "#ffffff",
      0.7 * (1 - progress),
      0,
      clamp(progress * 3),
    );
    return;
  }
  const half = ((shape.arc ?? 360) / 720) * TURN;
  const lead = clamp(0.3 + progress * 2);
  const at = (share: number, inset: number): void => {
    const angle = shape.facing + side * half * (1 - 2 * share * lead);
    pen.lineTo(
      shape.x + Math.cos(angle) * shape.reach * (1 - inset),
      shape.y + Math.sin(angle) * shape.reach * (1 - inset),
    );
  };
  pen.beginPath();
  for (let step = 0; step <= 20; step++) at(step / 20, 0);
  for (let step = 20; step >= 0; step--) at(step / 20, Math.sin((step / 20) ** 2 * Math.PI) * 0.22);
  pen.fillStyle = fade(color, 0.95 * (1 - progress ** 2));
  pen.fill();
}

/** A spot in a shape, from two numbers in 0..1. */
export function spotIn(
  { x, y, facing, reach, arc, width, inner }: GroundShape,
  out: number,
  round: number,
): [number, number] {
  const angle = width ? facing : facing + (round - 0.5) * ((arc || 360) / 360) * TURN;
  const far = mix(inner ?? 0, reach, width ? out : Math.sqrt(out));
  const aside = (width ?? 0) * (round - 0.5);
  return [
    x + Math.cos(angle) * far - Math.sin(angle) * aside,
    y + Math.sin(angle) * far + Math.cos(angle) * aside,
  ];
}

/** A zone or a telegraph. The pen is on the ground. */
export function drawGroundArea(pen: Pen, area: SceneArea, hostile: boolean, time: number): void {
  if (area.kind === "telegraph") {
    drawWarning(pen, area, area.progress, hostile);
    return;
  }
  const color = colorOfArea(area, hostile);
  paintShape(pen, area, color, (hostile ? 0.22 : 0.06) + Math.sin(time * 5) * 0.025, hostile ? 0.9 : 0.35);
  paintShape(pen, area, color, 0.03, 0.4 * (1 - (time % 1)), time % 1);
  for (let mote = 0; mote < Math.min(26, (hostile ? 6 : 1) + area.reach * 2); mote++) {
    const life = time * 1.1 + noise(mote, area.id);
    const age = life % 1;
    const [x, y] = spotIn(area, noise(mote, Math.floor(life)), noise(Math.floor(life), mote + 40));
    glow(pen, color, x, y - age * 1.3, hostile ? 0.9 : 0.3, Math.sin(age * Math.PI));
  }
}

const BLADE = new Path2D(
  "M1 0Q.35 .1 .22 .22Q.3 .6 0 1Q-.1 .35 -.22 .22Q-.6 .3 -1 0Q-.35 -.1 -.22 -.22Q-.3 -.6 0 -1Q.1 -.35 .22 -.22Q.6 -.3 1 0Z",
);

/** A zone no larger than a body may be a thing in the air, by its look. */
export function isAloft({ kind, look, reach }: SceneArea): boolean {
  return kind === "zone" && reach <= 1.5 && /blade|lightning/i.test(look);
}

/** The pen is upright. */
export function drawAloft(
  pen: Pen,
  { x, y, id, look, reach }: SceneArea,
  hostile: boolean,
  time: number,
): void {
  pen.save();
  pen.translate(x, y * TILT);
  if (/blade/i.test(look)) {
    const size = Math.min(reach, 0.6);
    pen.translate(0, -0.6);
    pen.scale(size, size * TILT);
    pen.rotate(time * 14);
    pen.lineWidth = 0.16;
    pen.strokeStyle = INK;
    pen.stroke(BLADE);
    pen.fillStyle = hostile ? "#ff9a7a" : "#e4eefa";
    pen.fill(BLADE);
  } else {
    glow(pen, "#8fd0ff", 0, -0.4, 1.6);
    pen.beginPath();
    for (let bend = 0; bend < 7; bend++) pen.lineTo(bend && noise(id, bend) - 0.5, -bend * 0.7);
    pen.lineWidth = 0.1;
    pen.strokeStyle = "#eaf6ff";
    pen.stroke();
  }
  pen.restore();
}

/** The pen is upright. */
export function drawProjectile(pen: Pen, area: SceneArea, hostile: boolean): void {
  const color = colorOfArea(area, hostile);
  const y = area.y * TILT - LIFT;
  const backX = -Math.cos(area.facing);
  const backY = -Math.sin(area.facing) * TILT;
  const size = clamp(area.reach, 0.25, 1.2);
  blot(pen, "#00000044", area.x, area.y * TILT, size * 0.6, size * 0.35);
  if (/arrow|bolt|spear|knife|dart/i.test(area.look)) {
    pen.lineCap = "round";
    for (const [length, width, ink] of [
      [2, 0.16, fade(color, 0.25)],
      [0.9, 0.06, "#f3e6c8"],
    ] as const) {
      pen.beginPath();
      pen.moveTo(area.x, y);
      pen.lineTo(area.x + backX * length, y + backY * length);
      pen.lineWidth = width;
      pen.strokeStyle = ink;
      pen.stroke();
    }
    glow(pen, color, area.x, y, 0.5);
    return;
  }
  for (let puff = 5; puff >= 0; puff--) {
    const back = puff * size * 0.55;
    blot(
      pen,
      fade(color, 0.8 - puff * 0.13),
      area.x + backX * back,
      y + backY * back,
      size * (0.6 - puff * 0.08),
    );
  }
  glow(pen, color, area.x, y, size * 3.4);
  blot(pen, "#fffbe8", area.x, y, size * 0.36);
}
