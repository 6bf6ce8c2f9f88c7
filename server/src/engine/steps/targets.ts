import { z } from "zod";
import type { Context } from "../context.ts";
import { linkUnit } from "../formulas/fields.ts";
import { deferred } from "../pack/custom-field.ts";
import type { Unit } from "../units/unit.ts";
import { search } from "./search.ts";

export type Targets = (ctx: Context) => readonly Unit[];

/** A unit such as `event.source`, or a search. */
export function targets(): z.ZodType<Targets, unknown> {
  return deferred(z.union([z.string(), search()]), (written, link): Targets => {
    if (typeof written !== "string") return link.resolve(written) as Targets;
    const one = linkUnit(written, link);
    return (ctx) => {
      const found = one(ctx);
      return found === null ? [] : [found];
    };
  }).meta({ kind: "targets" });
}
