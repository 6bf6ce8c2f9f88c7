export type Pen = CanvasRenderingContext2D;

export const TURN = Math.PI * 2;
/** The view looks down at a slant: ground distances shrink by TILT and heights by LIFT. */
export const TILT = 0.72;
export const LIFT = 0.86;
export const INK = "#120d16";
export const FONT = 'system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

export const clamp = (value: number, low = 0, high = 1): number => Math.min(high, Math.max(low, value));
export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;
export const easeOut = (share: number): number => 1 - (1 - clamp(share)) ** 3;

/** A fixed number in 0..1 for each pair of numbers, so that scenery looks the same in every frame. */
export function noise(a: number, b = 0): number {
  const wave = Math.sin(a * 127.1 + b * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

export function createPen(width: number, height: number): Pen {
  const canvas = document.createElement("canvas");
  canvas.width = width;
  canvas.height = height;
  return penOf(canvas);
}

export function penOf(canvas: HTMLCanvasElement, options?: CanvasRenderingContext2DSettings): Pen {
  const pen = canvas.getContext("2d", options);
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  return pen;
}

const channels = new Map<string, number[]>();

/** Lets the browser read the colour, so a pack may use any CSS notation. */
function rgb(color: string): number[] {
  let known = channels.get(color);
  if (!known) {
    const pen = createPen(1, 1);
    pen.fillStyle = "#999";
    pen.fillStyle = color;
    pen.fillRect(0, 0, 1, 1);
    known = [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    channels.set(color, known);
  }
  return known;
}

/** Towards white for a positive amount, towards black for a negative one. */
export function shade(color: string, amount: number): string {
  const parts = rgb(color).map((part) => Math.round(mix(part, amount > 0 ? 255 : 0, Math.abs(amount))));
  const shaded = `rgb(${parts.join(" ")})`;
  channels.set(shaded, parts);
  return shaded;
}

export const fade = (color: string, alpha: number): string =>
  `rgb(${rgb(color).join(" ")} / ${clamp(alpha).toFixed(2)})`;

/** A steady colour for something the pack gave none. */
export function colorOf(name: string): string {
  let hue = 0;
  for (const letter of name) hue = (hue * 31 + (letter.codePointAt(0) ?? 0)) % 360;
  return `hsl(${hue} 55% 56%)`;
}

export function oval(pen: Pen, x: number, y: number, across: number, down = across): void {
  pen.beginPath();
  pen.ellipse(x, y, Math.max(0, across), Math.max(0, down), 0, 0, TURN);
}

export function blot(pen: Pen, color: string, x: number, y: number, across: number, down = across): void {
  oval(pen, x, y, across, down);
  pen.fillStyle = color;
  pen.fill();
}

const glows = new Map<string, HTMLCanvasElement>();

/** Adds a soft light. The gradient is drawn once for each colour. */
export function glow(pen: Pen, color: string, x: number, y: number, radius: number, strength = 1): void {
  let sprite = glows.get(color);
  if (!sprite) {
    const small = createPen(128, 128);
    const light = small.createRadialGradient(64, 64, 0, 64, 64, 64);
    for (const at of [0, 0.15, 0.3, 0.5, 0.75, 1]) light.addColorStop(at, fade(color, (1 - at) ** 2.2));
    small.fillStyle = light;
    small.fillRect(0, 0, 128, 128);
    sprite = small.canvas;
    glows.set(color, sprite);
  }
  pen.save();
  pen.globalCompositeOperation = "lighter";
  pen.globalAlpha *= clamp(strength);
  pen.drawImage(sprite, x - radius, y - radius, radius * 2, radius * 2);
  pen.restore();
}

/** Outlined text, centred on a point in pixels. */
export function label(pen: Pen, text: string, x: number, y: number, size: number, color: string): void {
  pen.font = `700 ${Math.round(size)}px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = Math.max(2.5, size / 5);
  pen.strokeStyle = INK;
  pen.strokeText(text, x, y);
  pen.fillStyle = color;
  pen.fillText(text, x, y);
}
