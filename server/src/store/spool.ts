import { mkdir, open, readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { type BattleWrite, battleWriteSchema } from "./battle-write.ts";

/** The epoch is in the name, so that two nodes that share the folder never write one file, and 0.1.0 commits none. */
const NAME = /^([\w-]+)\.result(?:-(\d+))?$/;
const PARTIAL = ".partial";
const ABANDONED_MS = 10 * 60_000;

const fileSchema = z.object({ format: z.literal(1), write: battleWriteSchema });

function unlessMissing(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  return undefined;
}

async function syncToDisk(path: string, text?: string): Promise<void> {
  const handle = await open(path, text === undefined ? "r" : "w");
  try {
    if (text !== undefined) await handle.writeFile(text);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

export function fileNameOf({ header, epoch }: { header: { id: string }; epoch?: number }): string {
  return `${header.id}.result${epoch === undefined ? "" : `-${epoch}`}`;
}

export function battleIn(fileName: string): string {
  return NAME.exec(fileName)![1]!;
}

export function epochIn(fileName: string): number | undefined {
  return Number(NAME.exec(fileName)![2]) || undefined;
}

/** A result as its file in the spool. */
export function spoolFile(write: BattleWrite): { name: string; text: string } {
  return { name: fileNameOf(write), text: JSON.stringify(z.encode(fileSchema, { format: 1, write })) };
}

/**
 * Results on their way to the store, a file each. A file appears whole or not at all, and is deleted only
 * after its commit, so nodes may share the folder and any of them may finish another's work.
 */
export class Spool {
  bytes = 0;
  /** File name to size. */
  readonly waiting = new Map<string, number>();
  readonly #folder: string;
  readonly #limit: number;

  constructor(dataDir: string, limit: number) {
    this.#folder = join(dataDir, "spool");
    this.#limit = limit;
  }

  /** Finds what an earlier run, or another node, has left. */
  async scan(): Promise<void> {
    await mkdir(this.#folder, { recursive: true });
    for (const name of await readdir(this.#folder)) {
      const path = join(this.#folder, name);
      const file = await stat(path).catch(unlessMissing);
      if (!file) continue;
      if (NAME.test(name)) this.#count(name, file.size);
      else if (name.endsWith(PARTIAL) && file.mtimeMs < Date.now() - ABANDONED_MS)
        await rm(path, { force: true });
    }
  }

  /** Resolves once the result is on disk. Rejects when it does not fit. */
  async put(write: BattleWrite, limit: number = this.#limit): Promise<void> {
    const { name, text } = spoolFile(write);
    const size = Buffer.byteLength(text);
    if (this.bytes + size > limit) throw new Error(`the spool is full: its limit is ${limit} bytes`);
    const path = this.#pathOf(name);
    this.bytes += size;
    try {
      await syncToDisk(path + PARTIAL, text);
      await rename(path + PARTIAL, path);
      // Windows cannot sync a folder.
      if (process.platform !== "win32") await syncToDisk(this.#folder);
    } catch (error) {
      await rm(path + PARTIAL, { force: true });
      throw error;
    } finally {
      this.bytes -= size;
    }
    this.#count(name, size);
  }

  /** Undefined if another node has committed it. A file that cannot be understood is set aside, and throws. */
  async get(name: string): Promise<BattleWrite | undefined> {
    const path = this.#pathOf(name);
    const text = await readFile(path, "utf8").catch(unlessMissing);
    if (text === undefined) return undefined;
    try {
      return fileSchema.parse(JSON.parse(text)).write;
    } catch (cause) {
      await rename(path, `${path}.unreadable`);
      this.#forget(name);
      throw new Error(`a spooled result cannot be read, and was kept as ${path}.unreadable`, { cause });
    }
  }

  async remove(name: string): Promise<void> {
    await rm(this.#pathOf(name), { force: true });
    this.#forget(name);
  }

  #count(name: string, size: number): void {
    this.#forget(name);
    this.waiting.set(name, size);
    this.bytes += size;
  }

  #forget(name: string): void {
    this.bytes -= this.waiting.get(name) ?? 0;
    this.waiting.delete(name);
  }

  #pathOf(name: string): string {
    return join(this.#folder, name);
  }
}
