import type { Actor } from "./actor.ts";
import { colorOfArea, spotIn, traceShape } from "./areas.ts";
import { blot, clamp, easeOut, fade, glow, label, noise, type Pen, TILT, TURN } from "./paint.ts";
import type { SceneArea, SceneHit } from "./scene.ts";

const MOST = 60;

interface Effect {
  at: number;
  seconds: number;
  layer: "ground" | "upright" | "screen";
  draw(pen: Pen, age: number, toScreen: ToScreen): void;
}

/** From upright metres to pixels. */
export type ToScreen = (x: number, y: number) => [number, number];

function wording(hit: SceneHit): string {
  if (hit.outcome !== "landed") return hit.outcome === "dodged" ? "Dodged" : "Immune";
  if (hit.type === "heal") return `+${hit.amount}`;
  if (hit.amount === 0) return hit.absorbed > 0 ? "Absorbed" : hit.blocked ? "Blocked" : "0";
  return hit.crit ? `${hit.amount}!` : String(hit.amount);
}

function inkOf(hit: SceneHit, taken: boolean): string {
  if (hit.type === "heal") return "#7cf09a";
  if (hit.amount === 0 || hit.blocked) return "#bfe3ff";
  if (taken) return "#ff6a5e";
  if (hit.crit) return "#ffd24d";
  return hit.periodic ? "#d3f07a" : hit.school === "physical" ? "#ffffff" : "#d9b8ff";
}

/** Things that show for a moment and are gone: numbers, sparks and blasts. */
export class Effects {
  private list: Effect[] = [];
  private count = 0;

  hit(hit: SceneHit, target: Actor, own: number | null, at: number): void {
    if (hit.type === "heal" && hit.amount === 0) return;
    const seed = this.count++;
    const { x, y } = target.unit;
    const top = y * TILT - target.height * 0.75;
    const taken = target.unit.id === own;
    const mine = own === null || taken || hit.source?.id === own;
    const ink = inkOf(hit, taken);
    const drift = (((seed * 0.618) % 1) - 0.5) * (1.6 + target.radius * 2);
    const size = (mine ? 20 : 12) * (hit.crit ? 1.4 : hit.periodic ? 0.8 : 1);
    if (mine || !hit.periodic) {
      this.add({
        at,
        seconds: mine ? 1.1 : 0.7,
        layer: "screen",
        draw(pen, age, toScreen) {
          const [left, up] = toScreen(
            x + drift * (0.4 + easeOut(age) * 0.6),
            top - easeOut(age) * (1 + noise(seed)),
          );
          pen.globalAlpha = clamp((1 - age) * 3) * (mine ? 1 : 0.8);
          label(pen, wording(hit), left, up, size * (1 + clamp(1 - age * 8) * 0.5), ink);
        },
      });
    }
    if (hit.periodic || hit.outcome !== "landed") return;
    const chest = y * TILT - target.height * 0.45;
    const color = hit.type === "heal" ? "#7cf09a" : "#ffc46a";
    this.add({
      at,
      seconds: 0.35,
      layer: "upright",
      draw(pen, age) {
        glow(pen, color, x, chest, 1.1, (1 - age) * 0.5);
        for (let spark = 0; spark < 7; spark++) {
          const angle = noise(seed, spark) * TURN;
          const far = easeOut(age) * (0.5 + noise(spark, seed));
          blot(pen, color, x + Math.cos(angle) * far, chest + Math.sin(angle) * far, 0.08 * (1 - age));
        }
      },
    });
  }

  /** A telegraph going off, or a projectile ending. */
  blast(area: SceneArea, hostile: boolean, at: number): void {
    const color = colorOfArea(area, hostile);
    this.add({
      at,
      seconds: 0.5,
      layer: "ground",
      draw(pen, age) {
        if (area.kind === "projectile") {
          glow(pen, color, area.x, area.y - 1, 1 + age + area.reach, 1 - age);
          return;
        }
        traceShape(pen, area);
        pen.fillStyle = fade(color, 0.55 * (1 - age));
        pen.fill();
        for (let puff = 0; puff < 18; puff++) {
          const [x, y] = spotIn(area, noise(puff, area.id), noise(area.id, puff + 30));
          glow(pen, color, x, y - age * 1.5, 1 + age, 1 - age);
        }
      },
    });
  }

  /** A pick-up being taken. */
  sparkle({ x, y }: SceneArea, at: number): void {
    this.add({
      at,
      seconds: 0.35,
      layer: "upright",
      draw: (pen, age) => glow(pen, "#c8fff4", x, y * TILT - 0.45 - age, 0.6 + age, 1 - age),
    });
  }

  draw(pen: Pen, layer: Effect["layer"], time: number, toScreen: ToScreen): void {
    this.list = this.list.filter((effect) => time - effect.at < effect.seconds);
    for (const effect of this.list) {
      if (effect.layer === layer) effect.draw(pen, clamp((time - effect.at) / effect.seconds), toScreen);
    }
    pen.globalAlpha = 1;
  }

  private add(effect: Effect): void {
    if (this.list.push(effect) > MOST) this.list.shift();
  }
}
