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

export interface Beside {
  /** Undefined if the data is nested too deeply to be read. */
  readonly link: Linker | undefined;
  finish<T>(value: T | undefined): LinkedBeside<T>;
}

/** Begins to link data that names a pack's definitions. `encounter` is the one that it is meant for. */
export function beside(pack: Pack, raw: unknown, encounter?: string): Beside {
  const data = { encounter, ...(raw as PackData) };
  const job: LinkJob = { pack: extensionOf(pack), data, problems: [], finishers: [], errors: 0 };
  const link = new Linker(job, [], emptyScope());
  const tooDeep = pathPast(raw, LIMITS.nesting);
  if (tooDeep) link.at(...tooDeep).error(`nested more than ${LIMITS.nesting} levels deep`);
  return {
    link: tooDeep ? undefined : link,
    finish(value) {
      const grown = job.pack.brought!.length > (pack.brought?.length ?? 0);
      return {
        value: job.errors > 0 ? undefined : value,
        problems: job.problems,
        pack: grown ? job.pack : pack,
      };
    },
  };
}

/** Validates and links such data. */
export function linkBeside<T>(
  pack: Pack,
  schema: z.ZodType<T>,
  raw: unknown,
  encounter?: string,
): LinkedBeside<T> {
  const { link, finish } = beside(pack, raw, encounter);
  return finish(link?.parse(schema, raw));
}
