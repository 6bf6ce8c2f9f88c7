import type { Logger } from "pino";
import { PackError, loadPack, loadPackInBackground } from "../content/index.ts";
import type { LoadedPack, PackProblem } from "../content/index.ts";
import { PackSources } from "./sources.ts";

export interface Reload {
  ok: boolean;
  /** The hash of the pack that is being served afterwards. */
  pack: string;
  error?: string;
  problems: PackProblem[];
}

/** The pack that new battles get. Running battles hold on to the one they started with. */
export class ServedPack {
  current: LoadedPack;
  readonly #sources: PackSources;
  readonly #log: Logger;
  readonly #onReload: (reload: Reload) => void;
  #running: Promise<unknown> = Promise.resolve();
  #waiting: Promise<Reload> | null = null;

  private constructor(
    sources: PackSources,
    loaded: LoadedPack,
    log: Logger,
    onReload: (reload: Reload) => void,
  ) {
    this.current = loaded;
    this.#sources = sources;
    this.#log = log;
    this.#onReload = onReload;
    if (loaded.warnings.length > 0) log.warn({ problems: loaded.warnings }, "the pack has warnings");
  }

  static async load(path: string, log: Logger, onReload: (reload: Reload) => void): Promise<ServedPack> {
    const sources = new PackSources(path);
    return new ServedPack(sources, await sources.load(loadPack), log, onReload);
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

  /** Reloads whenever a pack file or a plug-in changes. Gives the way to stop. */
  watch(): () => void {
    return this.#sources.watch(() => this.reload());
  }

  async #swap(): Promise<Reload> {
    try {
      this.current = await this.#sources.load(loadPackInBackground);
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
