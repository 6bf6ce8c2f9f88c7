import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { bundleOf, loadPack } from "../../content/index.ts";
import { builtInPackNote, type OutputOptions, prepareOutputs, printResult } from "../output.ts";

export function configure(command: Command): void {
  command
    .argument("[pack]", "a pack's folder or file (default: the built-in one)")
    .requiredOption("--out <file>", "where to write it; keep it outside the pack's folder")
    .action(async (path: string | undefined, options: OutputOptions & { out: string }) => {
      const { out } = options;
      await prepareOutputs(out);
      const bundle = bundleOf(await loadPack(path));
      await writeFile(out, JSON.stringify(bundle));
      const plugins = bundle.plugins.map(({ name }) => name);
      printResult(options, { ok: true, out, hash: bundle.hash, plugins }, () =>
        [
          ...builtInPackNote("bundle", path),
          `Written to ${out}.`,
          ...(plugins.length > 0 ? [`Give hostBattle these plug-ins: ${plugins.join(", ")}.`] : []),
        ].join("\n"),
      );
    });
}
