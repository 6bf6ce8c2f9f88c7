const ruler = document.createElement("canvas").getContext("2d")!;
const known = new Map<string, boolean>();

function measure(text: string): string {
  const { width, actualBoundingBoxLeft, actualBoundingBoxAscent } = ruler.measureText(text);
  return `${width} ${actualBoundingBoxLeft} ${actualBoundingBoxAscent}`;
}

ruler.font = "100px sans-serif";
/** No font has this character, so it is drawn as the box that stands for any missing one. */
const BOX = measure("\u{10FFFF}");

export function canDraw(icon: string): boolean {
  if (!known.has(icon)) known.set(icon, measure(String.fromCodePoint(icon.codePointAt(0)!)) !== BOX);
  return known.get(icon)!;
}

/** Its emoji; or the start of its name, if it has none or this machine has no font for it. */
export function iconOf({ icon, name }: { icon: string; name: string }): string {
  return icon && canDraw(icon) ? icon : [...name].slice(0, 2).join("");
}
