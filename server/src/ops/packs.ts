import { once } from "node:events";
import { relative, resolve, sep } from "node:path";
import { watch } from "chokidar";
import type { Logger } from "pino";
import { prepareInWorker } from "../content/background.ts";
import { PackError, isPackFile, loadPack, loadPackInBackground, readPackFiles } from "../content/index.ts";
import type { LoadedPack, PackProblem } from "../content/index.ts";

/** An editor saves in several steps; the pack is read once they have stopped. */
const QUIET_MS = 150;

export interface Reload {
  ok: boolean;
  /** The hash of the pack that is being served afterwards. */
  pack: string;
  error?: string;
  problems: PackProblem[];
}

/** The modules that a pack's plug-ins are made of, wherever they are, and even if the pack will be refused. */
async function pluginModules(path: string): Promise<string[]> {
  try {
    const { code } = await prepareInWorker(await readPackFiles(path));
    return code.plugins.flatMap((plugin) => [...plugin.modules.keys()]);
  } catch {
    // The load reports why.
    return [];
  }
}

/** The pack that new battles get. Running battles hold on to the one they started with. */
export class ServedPack {
  current: LoadedPack;
  readonly #path: string;
  readonly #log: Logger;
  readonly #onReload: (reload: Reload) => void;
  #running: Promise<unknown> = Promise.resolve();
  #waiting: Promise<Reload> | null = null;

  private constructor(path: string, loaded: LoadedPack, log: Logger, onReload: (reload: Reload) => void) {
    this.current = loaded;
    this.#path = path;
    this.#log = log;
    this.#onReload = onReload;
    if (loaded.warnings.length > 0) log.warn({ problems: loaded.warnings }, "the pack has warnings");
  }

  static async load(path: string, log: Logger, onReload: (reload: Reload) => void): Promise<ServedPack> {
    return new ServedPack(path, await loadPack(path), log, onReload);
  }

  /** One load runs at a time, and all who ask meanwhile share the next, which sees their changes. */
  reload(): Promise<Reload> {
    this.#waiting ??= this.#running.then(async () => {
      this.#waiting = null;
      const reload = await this.#swap();
      this.#onReload(reload);
      return reload;
    });
    this.#running = this.#waiting;
    return this.#waiting;
  }

  /** Reloads whenever a pack file or a plug-in changes. Resolves, once it is watching, to the way to stop. */
  async watch(): Promise<() => Promise<void>> {
    let timer: NodeJS.Timeout | undefined;
    const skipped = (part: string): boolean => part.startsWith(".") || part === "node_modules";
    const modules = new Set(await pluginModules(this.#path));
    const watcher = watch([this.#path, ...modules], {
      ignoreInitial: true,
      ignored: (path, stats) =>
        !modules.has(resolve(path)) &&
        (relative(this.#path, path).split(sep).some(skipped) || (!!stats?.isFile() && !isPackFile(path))),
    });
    const changed = async (): Promise<void> => {
      for (const path of await pluginModules(this.#path)) {
        if (modules.has(path) || watcher.closed) continue;
        modules.add(path);
        watcher.add(path);
      }
      if (!watcher.closed) await this.reload();
    };
    watcher.on("all", () => {
      clearTimeout(timer);
      timer = setTimeout(() => void changed(), QUIET_MS);
    });
    watcher.on("error", (error) => this.#log.error({ err: error }, "cannot watch the pack"));
    await once(watcher, "ready");
    return async () => {
      clearTimeout(timer);
      await watcher.close();
    };
  }

  async #swap(): Promise<Reload> {
    try {
      this.current = await loadPackInBackground(this.#path);
      const { hash, warnings } = this.current;
      this.#log.info({ pack: hash, problems: warnings }, "pack reloaded");
      return { ok: true, pack: hash, problems: warnings };
    } catch (error) {
      const problems = error instanceof PackError ? error.problems : [];
      const refused = { pack: this.current.hash, error: (error as Error).message, problems };
      this.#log.error(refused, "pack refused; the old one goes on serving");
      return { ok: false, ...refused };
    }
  }
}
