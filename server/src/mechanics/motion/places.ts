import {
  AREA_MEMBERS,
  type Context,
  cosine,
  declareWord,
  distanceBetween,
  field,
  headingX,
  headingY,
  type Linked,
  type Linker,
  type Point,
  RELATIONS,
  sine,
  z,
} from "../../engine/index.ts";

/** What a skill or a clip is aimed at, if anything. */
export function aimOf(ctx: Context): Point | null {
  return ctx.point ?? ctx.target?.body ?? null;
}

/** The unit vector from one point to another, or along `facing` where there is no such thing. */
export function directionFrom(from: Point, to: Point | null, facing: number): Point {
  const distance = to ? distanceBetween(from, to) : 0;
  if (!to || !(distance > 0 && distance < Infinity)) return { x: headingX(facing), y: headingY(facing) };
  return { x: (to.x - from.x) / distance, y: (to.y - from.y) / distance };
}

/** A direction turned by some degrees. */
export function turnedBy({ x, y }: Point, degrees: number): Point {
  const [along, aside] = [cosine(degrees / 360), sine(degrees / 360)];
  return { x: x * along - y * aside, y: x * aside + y * along };
}

const STRIKING = { add: ["source", "target", "outer", "area"], to: "target" } as const;

/** Steps in which the unit struck is `target`, the actor is `source`, and the area itself is `area`. */
export function strikeSteps(): ReturnType<typeof field.steps> {
  return field.steps(STRIKING);
}

export const areaFields = {
  affects: z.enum(RELATIONS).default("enemies").describe("Whose units it strikes, by the actor's team."),
  where: field
    .scoped({ ...STRIKING, steady: true }, field.condition())
    .optional()
    .describe("A filter of those, each as `target`."),
  look: field.word().default("").describe("A word for clients, such as `fire`. The engine never reads it."),
  tags: field.list(field.word()).prefault([]).describe("Free words, for `eachArea`."),
  vars: z
    .record(z.string(), field.number())
    .default({})
    .describe("Its own numbers, read as `area.NAME`, with their first values."),
  onEnd: strikeSteps().optional().describe("Runs once where it ends, which is `point`."),
};

export function declareArea({ tags, vars }: Linked<typeof areaFields>, link: Linker): void {
  for (const tag of tags) declareWord("area tag", tag, link);
  for (const name of Object.keys(vars)) {
    if (Object.hasOwn(AREA_MEMBERS, name)) link.at("vars", name).error(`every area already has "${name}"`);
    declareWord("area var", name, link);
  }
}
