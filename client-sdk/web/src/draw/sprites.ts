import { Rig } from "./figures/rig.ts";
import type { Figure, Stance } from "./figures/stance.ts";
import { createPen, INK, LIFT, type Pen, TURN } from "./paint.ts";

const FACINGS = 8;
const STEPS = 6;
const PHASES = 3;
/** Of the kept pictures, in all: 64 MB. */
const MOST_PIXELS = 16e6;

const step = (share: number, steps: number): number => ((Math.round(share * steps) % steps) + steps) % steps;

export interface Body {
  figure: Figure;
  stance: Stance;
  facing: number;
  size: number;
  flash: boolean;
}

/** Draws a figure afresh at the pen's origin, in metres. */
export function drawFigure(pen: Pen, { figure, stance, facing, size, flash }: Body): void {
  const rig = new Rig(facing, size);
  figure.build(rig, stance);
  const large = figure.radius * size > 1;
  rig.draw(pen, flash && large ? "#ffe9d0" : INK, flash && !large ? "#fff4e4" : null);
}

/** A figure is some forty paths. A crowd shares a few pictures of each, in fewer facings and steps. */
export class Sprites {
  /** Device pixels to a metre. */
  readonly scale: number;
  private readonly kept = new Map<string, HTMLCanvasElement>();
  private pixels = 0;

  constructor(scale: number) {
    this.scale = scale;
  }

  /** `kind` is the same for bodies of one figure, size and colour. */
  draw(pen: Pen, kind: string, body: Body): void {
    const { figure, stance, size, flash } = body;
    const { act } = stance;
    const facing = step(body.facing / TURN, FACINGS);
    const walking = act === "idle" && stance.pace > 0.3;
    const stride = walking ? step(stance.stride / TURN, STEPS) : 0;
    const phase = act === "idle" ? 0 : Math.round(stance.progress * (PHASES - 1));
    const key = `${kind} ${act} ${facing} ${walking} ${stride} ${phase} ${flash}`;
    // Room for a weapon held out, or for the figure lying down, on any side, and for a light held aloft.
    const side = Math.ceil((figure.height * LIFT + 0.2) * size * this.scale);
    const below = Math.ceil(side * 0.7);
    const above = Math.ceil(side * 1.6);
    let sprite = this.kept.get(key);
    if (!sprite) {
      const small = createPen(side * 2, above + below);
      small.setTransform(this.scale, 0, 0, this.scale, side, above);
      const angle = (stride / STEPS) * TURN;
      const moment = {
        stride: angle,
        time: angle / 13,
        pace: Number(walking),
        progress: phase / (PHASES - 1),
      };
      drawFigure(small, {
        ...body,
        facing: (facing / FACINGS) * TURN,
        stance: { ...stance, ...moment, side: 1, poses: "", airborne: false },
      });
      sprite = small.canvas;
      this.pixels += sprite.width * sprite.height;
    }
    this.kept.delete(key);
    this.kept.set(key, sprite);
    // On whole pixels it is a plain copy.
    const { e, f } = pen.getTransform();
    pen.resetTransform();
    pen.drawImage(sprite, Math.round(e) - side, Math.round(f) - above);
    for (const [oldest, { width, height }] of this.kept) {
      if (this.pixels <= MOST_PIXELS) break;
      this.kept.delete(oldest);
      this.pixels -= width * height;
    }
  }
}
