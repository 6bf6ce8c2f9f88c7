import { inspect } from "node:util";
import { type LoadedPack, PackError, packFromFiles } from "../content/index.ts";
import { importPlugins } from "../content/plugins/import.ts";
import { prepare } from "../content/prepare.ts";
import { ReplayError } from "../replay/index.ts";
import { scheduler } from "../rooms/scheduler.ts";
import { serveParent } from "../threads/rpc.ts";
import { yieldCores } from "../threads/yield-cores.ts";
import { answersOf } from "./answers.ts";
import { Bench, BenchError } from "./bench.ts";
import { type BenchWorker, errorReply, type PackSource } from "./thread.ts";

const TURNS_PER_SECOND = 30;

yieldCores();

let served: () => Promise<LoadedPack>;
let opening: Promise<Bench> | undefined;

/** Plug-ins are code, which only the disk can give another thread. */
async function load({ files, folder, plugins }: PackSource): Promise<LoadedPack> {
  const code = plugins.length > 0 ? (await prepare({ files, folder })).code.plugins : [];
  if (plugins.some((hash, index) => code[index]?.hash !== hash))
    throw new BenchError("A plug-in has changed since the pack was loaded. Reload the pack, then this page.");
  return packFromFiles(files, await importPlugins(code, folder), { background: false });
}

async function open(): Promise<Bench> {
  const bench = new Bench(await served(), () => served());
  scheduler.add(TURNS_PER_SECOND, () => bench.advance(1 / TURNS_PER_SECOND));
  return bench;
}

serveParent({
  async answer(name, asked, source) {
    let loading: Promise<LoadedPack> | undefined;
    if (source) served = () => (loading ??= load(source));
    try {
      const bench = await (opening ??= open());
      if (source) bench.edition++;
      return { reply: JSON.stringify({ value: await answersOf(bench)[name](asked as never) }) };
    } catch (error) {
      if (error instanceof BenchError || error instanceof ReplayError || error instanceof PackError)
        return { reply: errorReply(error.message) };
      return { reply: errorReply(`That failed on the server: ${String(error)}`), fault: inspect(error) };
    }
  },
} satisfies BenchWorker);
