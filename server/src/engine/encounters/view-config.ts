// What each of an encounter's clients is sent. No rule reads any of it.
import { z } from "zod";
import { constant, number, steady } from "../formulas/fields.ts";
import { custom, type Linked, list, scoped, word } from "../pack/custom-field.ts";

/** Metres. */
export const FURTHEST_SIGHT = 200;

const PRECISION = 0.04;

const rate = z.int().min(1).max(120).optional();

const fog = z.strictObject({
  sight: scoped({ add: ["owner"] }, steady(number())).describe(
    `Metres that each living unit, \`owner\`, sees for its team; at most ${FURTHEST_SIGHT}.`,
  ),
  walls: z.boolean().default(true).describe("Walls, pillars and units that block sight hide what is behind."),
  spectators: z
    .boolean()
    .default(false)
    .describe("A spectator sees what the team that they follow sees. Otherwise only what every team does."),
});

const fields = {
  radius: constant()
    .optional()
    .describe("A client is sent only what is within this many metres of its unit."),
  fog: fog.optional().describe("A client is sent only what its team can see."),
  allies: z.boolean().default(true).describe("Teammates' units are in view beyond the `radius` too."),
  always: list(word()).prefault([]).describe("Units with any of these tags are in everyone's view."),
  precision: constant()
    .prefault(PRECISION)
    .describe("Metres that clients may be off about a moving unit that no player drives."),
  patchRate: rate.describe("Patches a second, at most; one for each tick by default."),
  spectatorRate: rate.describe("The same for spectators; `patchRate` by default."),
};

export type ViewConfig = Readonly<Linked<typeof fields>>;

/** For a battle without an encounter. */
export const WHOLE_VIEW: ViewConfig = { allies: true, always: [], precision: PRECISION };

const schema = z.strictObject(fields);

export const viewField: z.ZodType<ViewConfig, z.input<typeof schema> | undefined> = custom(
  schema,
  (view, link) => {
    if (view.radius !== undefined && !(view.radius >= 1)) link.at("radius").error("it must be at least 1 m");
    if (!(view.precision >= 0 && view.precision <= 1)) link.at("precision").error("it must be from 0 to 1 m");
    link.afterAll(() =>
      view.always.forEach((tag, index) => {
        if (!link.pack.units.list.some(({ tags }) => tags.includes(tag)))
          link.at("always", index).warn(`no unit has the tag "${tag}"`);
      }),
    );
    return view;
  },
).prefault({}) as never;
