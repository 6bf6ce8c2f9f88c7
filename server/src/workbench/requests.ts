import { z } from "zod";
import { type Asked, type RequestName, SPEEDS } from "../../../shared/workbench.ts";

const id = z.string().min(1).max(200);
const nothing = z.object({});
const line = z.object({ line: z.string().max(1000).regex(/^.*$/) });

/** The shape of each request that the page may send its room. */
export const REQUESTS: { [Name in RequestName]: z.ZodType<Asked<Name>> } = {
  look: z.object({ unit: z.uint32().optional() }),
  catalog: nothing,
  diagram: z.object({ kind: z.enum(["tree", "graph"]), id }),
  line,
  complete: line,
  pace: z.object({ paused: z.boolean().optional(), speed: z.literal(SPEEDS).optional() }),
  step: nothing,
  back: nothing,
  reset: z.object({ encounter: id.optional() }),
  whyHit: z.object({ hit: z.uint32() }),
  whyStat: z.object({ unit: z.uint32(), stat: id }),
  scenario: z.object({ name: id }),
  replay: z.object({ id }),
  record: nothing,
  seek: z.object({ tick: z.uint32() }),
  whatIf: z.object({ on: z.boolean() }),
};
