import type { Logger } from "pino";
import type { Reply } from "../../../shared/workbench.ts";
import type { LoadedPack } from "../content/index.ts";
import { siblingModule } from "../paths.ts";
import { Thread, ThreadEnded } from "../threads/rpc.ts";
import type { Calls } from "./answers.ts";

const MOST_WAITING = 64;
/** A draft that needs more ends its own ground, and not the node. */
const HEAP_MIB = 1024;

/** A linked pack holds functions, so it crosses to another thread as what it was made from. */
export interface PackSource extends Pick<LoadedPack, "files" | "folder"> {
  /** The digest of each plug-in's source. */
  plugins: string[];
}

export interface BenchWorker {
  /** `served` comes with the first call, and the first after each reload. */
  answer(name: keyof Calls, asked: unknown, served: PackSource | null): Promise<BenchAnswer>;
}

interface BenchAnswer {
  /** A `Reply` as JSON, which the thread that ticks passes on without reading it. */
  reply: string;
  /** The stack of what was thrown, if it was no mistake of the designer's. */
  fault?: string;
}

export const errorReply = (error: string): string => JSON.stringify({ error } satisfies Reply<never>);

/** A bench, run in a thread of its own so that no draft, replay or console line, however slow, delays a live tick. */
export class BenchThread {
  private readonly thread: Thread<BenchWorker>;
  private readonly served: () => LoadedPack;
  private readonly log: Logger | undefined;
  private sent: LoadedPack | undefined;
  private waiting = 0;

  constructor(served: () => LoadedPack, log: Logger | undefined) {
    this.served = served;
    this.log = log;
    this.thread = new Thread(siblingModule(import.meta.url, "worker"), {
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB },
      onCrash: (error) => log?.error({ err: error }, "a training ground crashed"),
    });
  }

  /** Gives a `Reply` as JSON, even once the thread has ended. */
  async call<Name extends keyof Calls>(name: Name, asked: Calls[Name][0]): Promise<string> {
    if (this.waiting >= MOST_WAITING)
      return errorReply("The training ground is busy. Try again in a moment, or reload the page.");
    this.waiting++;
    try {
      const { reply, fault } = await this.thread.call("answer", name, asked, this.news());
      if (fault) this.log?.error({ fault }, "workbench request failed");
      return reply;
    } catch (error) {
      if (!(error instanceof ThreadEnded)) throw error;
      return errorReply(
        error.crash
          ? `The training ground crashed: ${error.message}. Reload the page; your draft is kept.`
          : "The training ground has closed.",
      );
    } finally {
      this.waiting--;
    }
  }

  /** Ends it even in the middle of a tick. */
  stop(): void {
    void this.thread.stop();
  }

  private news(): PackSource | null {
    const served = this.served();
    if (served === this.sent) return null;
    const { files, folder, plugins } = (this.sent = served);
    return { files, folder, plugins: plugins.map(({ hash }) => hash) };
  }
}
