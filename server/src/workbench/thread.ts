import { Worker } from "node:worker_threads";
import type { Logger } from "pino";
import type { Reply } from "../../../shared/workbench.ts";
import type { LoadedPack } from "../content/index.ts";
import { siblingModule } from "../paths.ts";
import type { Calls } from "./answers.ts";

const MOST_WAITING = 64;
/** A draft that needs more ends its own ground, and not the node. */
const HEAP_MIB = 1024;

/** A linked pack holds functions, so it crosses to another thread as what it was made from. */
export interface PackSource extends Pick<LoadedPack, "files" | "folder"> {
  /** The digest of each plug-in's source. */
  plugins: string[];
}

export interface ThreadCall {
  id: number;
  name: keyof Calls;
  asked: unknown;
  /** With the first call, and the first after each reload. */
  served: PackSource | null;
}

export interface ThreadAnswer {
  id: number;
  /** A `Reply` as JSON, which the thread that ticks passes on without reading it. */
  reply: string;
  /** The stack of what was thrown, if it was no mistake of the designer's. */
  fault?: string;
}

export const errorReply = (error: string): string => JSON.stringify({ error } satisfies Reply<never>);

/** A bench, run in a thread of its own so that no draft, replay or console line, however slow, delays a live tick. */
export class BenchThread {
  private readonly worker = new Worker(siblingModule(import.meta.url, "worker"), {
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB },
  });
  private readonly served: () => LoadedPack;
  private readonly waiting = new Map<number, (reply: string) => void>();
  private sent: LoadedPack | undefined;
  private lastId = 0;
  private ended = "";

  constructor(served: () => LoadedPack, log: Logger | undefined) {
    this.served = served;
    this.worker.on("message", ({ id, reply, fault }: ThreadAnswer) => {
      if (fault) log?.error({ fault }, "workbench request failed");
      this.waiting.get(id)?.(reply);
      this.waiting.delete(id);
    });
    this.worker.on("error", (error) => {
      log?.error({ err: error }, "a training ground crashed");
      this.ended = `The training ground crashed: ${error.message}. Reload the page; your draft is kept.`;
    });
    this.worker.on("exit", () => {
      this.ended ||= "The training ground has closed.";
      for (const answer of this.waiting.values()) answer(errorReply(this.ended));
      this.waiting.clear();
    });
  }

  /** Gives a `Reply` as JSON. It never rejects. */
  async call<Name extends keyof Calls>(name: Name, asked: Calls[Name][0]): Promise<string> {
    if (this.ended) return errorReply(this.ended);
    if (this.waiting.size >= MOST_WAITING)
      return errorReply("The training ground is busy. Try again in a moment, or reload the page.");
    const id = ++this.lastId;
    this.worker.postMessage({ id, name, asked, served: this.news() } satisfies ThreadCall);
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  /** Ends it even in the middle of a tick. */
  stop(): void {
    void this.worker.terminate();
  }

  private news(): PackSource | null {
    const served = this.served();
    if (served === this.sent) return null;
    const { files, folder, plugins } = (this.sent = served);
    return { files, folder, plugins: plugins.map(({ hash }) => hash) };
  }
}
