// Items that are in no pack, since a studio has rolled them itself.
import { compileDefinition, finishLinking } from "../pack/compile.ts";
import { Linker, type LinkJob, type Problem } from "../pack/linker.ts";
import type { Pack } from "../pack/pack.ts";
import { emptyScope } from "../pack/scope.ts";
import { type ItemConfig, itemSection } from "./config.ts";

export interface BroughtItem {
  readonly id: string;
  /** As a pack's `items` would have it. */
  readonly definition: object;
}

/**
 * Adds an item to an extension of a pack. Its places follow from how many were brought before it, so a snapshot that
 * brings the same again finds them. Its problems' paths are within its definition.
 */
export function bring(extension: Pack, brought: BroughtItem): { item?: ItemConfig; problems: Problem[] } {
  const { id, definition } = brought;
  const section = `brought ${extension.brought!.push(brought)}`;
  const data = { [section]: { [id]: definition } };
  const job: LinkJob = { pack: extension, data, problems: [], finishers: [], errors: 0 };
  const link = new Linker(job, [section, id], emptyScope());
  const fields = compileDefinition(itemSection, definition, link);
  Array.from(finishLinking(job));
  const problems = job.problems.map((problem) => ({ ...problem, path: problem.path.slice(2) }));
  if (job.errors > 0) return { problems };
  const item = Object.freeze({ id, index: -1, ...fields }) as ItemConfig;
  return { item: extension.parts.add(link.place, item), problems };
}
