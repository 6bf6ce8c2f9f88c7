import type { PackFile } from "./files.ts";
import { readMaps } from "./maps/index.ts";
import { parseFiles } from "./parse/index.ts";
import type { ParsedFile } from "./parse/parsed.ts";
import { type CompiledPlugins, compilePlugins } from "./plugins/compile.ts";

export interface Preparation {
  files: readonly PackFile[];
  /** Where the files are. Without it, the plug-ins that they name are not even looked for. */
  folder: string;
}

export interface Prepared {
  files: ParsedFile[];
  code: CompiledPlugins;
  /** The further files that its maps were read from, and the paths at which any was looked for. */
  maps: { read: PackFile[]; paths: ReadonlySet<string> };
}

/** All the work of loading that cannot be cut into short slices. */
export async function prepare({ files, folder }: Preparation): Promise<Prepared> {
  const parsed = await parseFiles(files);
  const maps = await readMaps(parsed, files, folder);
  return { files: parsed, maps, code: await compilePlugins(folder ? parsed : [], folder) };
}
