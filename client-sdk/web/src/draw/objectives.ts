import type { ToScreen } from "./effects.ts";
import { blot, clamp, fade, INK, label, mix, oval, type Pen, TILT, TURN } from "./paint.ts";
import { ownerColor, type Scene, type SceneArea, type SceneObjective } from "./scene.ts";

const TOP = -TURN / 4;
const ARROW = new Path2D("M14 0L-8 -11L-2 0L-8 11Z");
/** Marks for what is out of view keep this far out from the middle, clear of the frames. */
const RIM = 0.62;

const start = (word: string, letters: number): string =>
  [...word]
    .slice(0, letters)
    .join("")
    .replace(/^./u, (first) => first.toUpperCase());

/** Ways to shorten a name, from its words: "Point A" is A, "North point" N, and "Sun Shrine" beside "Star Shrine" Su. */
const SHORTENINGS = [
  (words: string[]) => start(words.at(-1)!, 1),
  (words: string[]) => start(words[0]!, 1),
  (words: string[]) => start(words[0]!, 2),
  (words: string[]) => start(words.at(-1)!, 2),
];

/** The letter or two that tell an objective from the others. */
export function initialOf(name: string, all: readonly { name: string }[]): string {
  const wordsOf = (text: string): string[] => text.trim().split(/\s+/);
  const shorten = SHORTENINGS.find(
    (way) => new Set(all.map((each) => way(wordsOf(each.name)))).size === all.length,
  );
  return shorten?.(wordsOf(name)) ?? String(all.findIndex((each) => each.name === name) + 1);
}

/** Whether a zone is just the ground of an objective, which then stands for it. */
export function isObjective({ kind, x, y, reach }: SceneArea, { objectives = [] }: Scene): boolean {
  return (
    kind === "zone" &&
    objectives.some(({ at, radius }) => at && radius && Math.hypot(at.x - x, at.y - y, radius - reach) < 0.1)
  );
}

/** The ground that it covers, with its progress round the rim. The pen is on the ground. */
export function drawObjective(pen: Pen, objective: SceneObjective, scene: Scene, time: number): void {
  const { at, radius, progress, team } = objective;
  if (!at || !radius) return;
  const color = ownerColor(team, scene.team);
  blot(pen, fade(color, team ? 0.13 : 0.06), at.x, at.y, radius);
  pen.lineWidth = 0.3;
  pen.strokeStyle = "#07040c88";
  pen.stroke();
  pen.lineWidth = 0.07;
  pen.strokeStyle = fade(color, 0.8);
  pen.stroke();
  pen.setLineDash([0.5, 0.5]);
  pen.lineDashOffset = time * 0.4;
  oval(pen, at.x, at.y, radius - 0.45);
  pen.strokeStyle = fade(color, 0.3);
  pen.stroke();
  pen.setLineDash([]);
  if (!progress) return;
  pen.beginPath();
  pen.arc(at.x, at.y, radius, TOP, TOP + progress * TURN);
  pen.lineWidth = 0.26;
  pen.strokeStyle = color;
  pen.stroke();
}

/** Where a mark goes for a point in pixels: on it, or towards it if it is out of view, with the way there. */
export function pin(x: number, y: number, width: number, height: number): [number, number, number | null] {
  const beyond = Math.max(Math.abs(x / width - 0.5), Math.abs(y / height - 0.5)) * 2;
  if (beyond <= 1) return [x, y, null];
  const angle = Math.atan2(y - height / 2, x - width / 2);
  return [mix(width / 2, x, RIM / beyond), mix(height / 2, y, RIM / beyond), angle];
}

export function drawArrow(pen: Pen, x: number, y: number, angle: number, color: string, size: number): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(size, size);
  pen.fillStyle = color;
  pen.fill(ARROW);
  pen.restore();
}

/** A badge for each objective, and an arrow to the target while that is out of view. The pen is in pixels. */
export function drawMarks(pen: Pen, scene: Scene, toScreen: ToScreen, width: number, height: number): void {
  const objectives = scene.objectives?.filter(({ at }) => at) ?? [];
  for (const { at, name, radius, progress, team } of objectives) {
    if (!at) continue;
    const color = ownerColor(team, scene.team);
    // One without ground of its own is often on a unit, so its badge goes over a head.
    const [x, y, angle] = pin(...toScreen(at.x, at.y * TILT - (radius ? 0 : 2.8)), width, height);
    const underfoot = scene.units.some(
      (unit) => unit.alive && Math.hypot(unit.x - at.x, unit.y - at.y - 1) < 1.6,
    );
    pen.globalAlpha = angle === null && radius && underfoot ? 0.35 : 0.9;
    blot(pen, INK, x, y, 14);
    pen.lineWidth = 3;
    pen.strokeStyle = fade(color, progress === null ? 1 : 0.35);
    pen.stroke();
    pen.beginPath();
    pen.arc(x, y, 14, TOP, TOP + clamp(progress ?? 0) * TURN);
    pen.strokeStyle = color;
    pen.stroke();
    label(pen, initialOf(name, objectives), x, y + 1, 12, color);
    if (angle === null) label(pen, name, x, y - 25, 12, color);
    else drawArrow(pen, x + Math.cos(angle) * 22, y + Math.sin(angle) * 22, angle, color, 0.6);
  }
  pen.globalAlpha = 1;
  const target = scene.units.find(({ id, alive }) => alive && id === scene.target);
  if (!target) return;
  const [x, y, angle] = pin(...toScreen(target.x, target.y * TILT), width, height);
  if (angle !== null) drawArrow(pen, x, y, angle, "#ff7a66cc", 1);
}
