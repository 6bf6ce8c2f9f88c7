// Linking against a pack that is finished, and that other battles share.
import type { z } from "zod";
import { LIMITS } from "../limits.ts";
import { pathPast } from "./compile.ts";
import { Linker, type LinkJob, type Problem } from "./linker.ts";
import type { Pack, PackData } from "./pack.ts";
import { Parts } from "./parts.ts";
import { emptyScope } from "./scope.ts";
import { inheritWords } from "./words.ts";

/** A pack to which more may be linked, without a change to `pack`. */
export function extensionOf(pack: Pack): Pack {
  const extension = {
    ...pack,
    parts: new Parts(pack.parts),
    features: new Set(pack.features),
    brought: [...(pack.brought ?? [])],
  };
  inheritWords(extension, pack);
  return extension;
}

export interface LinkedBeside<T> {
  /** Undefined if any problem is an error. */
  readonly value: T | undefined;
  readonly problems: Problem[];
  /** The pack that was given, or an extension of it if `value` has parts of its own. */
  readonly pack: Pack;
}

/** Validates and links data that names a pack's definitions. `encounter` is the one that it is meant for. */
export function linkBeside<T>(
  pack: Pack,
  schema: z.ZodType<T>,
  raw: unknown,
  encounter?: string,
): LinkedBeside<T> {
  const data = { encounter, ...(raw as PackData) };
  const job: LinkJob = { pack: extensionOf(pack), data, problems: [], finishers: [], errors: 0 };
  const link = new Linker(job, [], emptyScope());
  const tooDeep = pathPast(raw, LIMITS.nesting);
  if (tooDeep) link.at(...tooDeep).error(`nested more than ${LIMITS.nesting} levels deep`);
  const value = tooDeep ? undefined : link.parse(schema, raw);
  const grown = job.pack.brought!.length > (pack.brought?.length ?? 0);
  return { value, problems: job.problems, pack: grown ? job.pack : pack };
}
