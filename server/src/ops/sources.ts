import type { Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { listPackFiles } from "../content/files.ts";
import type { LoadedPack, ModuleListener } from "../content/load.ts";
import { messageOf } from "../content/problems.ts";

const POLL_MS = 200;

/** Text that changes whenever the file at this path does; empty where there is none. */
function stampOf(path: string, info: Stats | undefined): string {
  return info?.isFile() ? [path, info.ino, info.size, info.mtimeMs, info.ctimeMs].join() : "";
}

/**
 * The files that a pack was last loaded from. They are polled by path, since the system's change events stay with
 * the old folder once it, a parent or a link to it is replaced.
 */
export class PackSources {
  readonly #path: string;
  #packStamp = "";
  #moduleStamps = new Map<string, string>();

  constructor(path: string) {
    this.#path = path;
  }

  /** Loads the pack. Its files are stamped first, so that a save during the load counts as a change. */
  async load(loader: (path: string, onModules: ModuleListener) => Promise<LoadedPack>): Promise<LoadedPack> {
    this.#packStamp = await this.#stampPack();
    this.#moduleStamps = await stampAll(this.#moduleStamps.keys());
    return loader(this.#path, async (paths) => {
      this.#moduleStamps = await stampAll(paths, this.#moduleStamps);
    });
  }

  /** Calls `onChange` whenever the files differ from those last loaded. Gives the way to stop. */
  watch(onChange: () => Promise<unknown>): () => void {
    const stopping = new AbortController();
    void this.#poll(onChange, stopping.signal);
    return () => stopping.abort();
  }

  async #poll(onChange: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
    let before: string | undefined;
    while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
      const now = summaryOf(await this.#stampPack(), await stampAll(this.#moduleStamps.keys()));
      const changed = now !== summaryOf(this.#packStamp, this.#moduleStamps);
      // An editor saves in several steps; the pack is read once they have stopped.
      if (changed && now === before && !signal.aborted) await onChange();
      before = now;
    }
  }

  async #stampPack(): Promise<string> {
    try {
      const { folder, listed } = await listPackFiles(this.#path);
      return listed.map(({ name, info }) => stampOf(join(folder, name), info)).join();
    } catch (error) {
      return messageOf(error);
    }
  }
}

async function stampAll(paths: Iterable<string>, known?: Map<string, string>): Promise<Map<string, string>> {
  const stamps = new Map<string, string>();
  for (const path of paths)
    stamps.set(path, known?.get(path) ?? stampOf(path, await stat(path).catch(() => undefined)));
  return stamps;
}

function summaryOf(packStamp: string, moduleStamps: Map<string, string>): string {
  return [packStamp, ...moduleStamps.values()].join("\n");
}
