import type { Draft, DraftResult, PackFiles } from "../../../../shared/workbench.ts";
import { messageOf } from "../ui/words.ts";
import type { Link } from "./link.ts";

/** Each file has a key of its own, so that two tabs do not write over each other's files. */
const STORAGE_PREFIX = "fray.draft:";
const QUIET_MS = 150;

const unixLines = (text: string): string => text.replace(/\r\n?/g, "\n");

/** The designer's edits over the served pack: kept in the browser, and tried on the ground after each pause in typing. */
export class DraftFiles {
  result: DraftResult = { applied: true, problems: [] };
  /** Why the draft could not be kept or sent. */
  failure = "";
  checking = false;
  private readonly link: Link;
  private readonly served: Map<string, string | null>;
  private readonly edits = new Map<string, string>();
  private timer: number | undefined;
  private sending = false;

  constructor(link: Link, { files }: PackFiles) {
    this.link = link;
    this.served = new Map(files.map(({ name, text }) => [name, text && unixLines(text)]));
    for (const [key, text] of Object.entries<string>(localStorage)) {
      if (key.startsWith(STORAGE_PREFIX)) this.write(key.slice(STORAGE_PREFIX.length), text);
    }
  }

  get names(): string[] {
    return [...new Set([...this.served.keys(), ...this.edits.keys()])];
  }

  get edited(): string[] {
    return [...this.edits.keys()];
  }

  /** Null for a file that is not text. */
  textOf(name: string): string | null {
    return this.edits.get(name) ?? this.served.get(name) ?? null;
  }

  write(name: string, text: string): void {
    if (text === this.served.get(name)) this.edits.delete(name);
    else this.edits.set(name, text);
    this.changed(name);
  }

  revert(name: string): void {
    this.edits.delete(name);
    this.changed(name);
  }

  /** Saves each file that differs from the served pack's. */
  download(): void {
    for (const [name, text] of this.edits) {
      const anchor = document.createElement("a");
      anchor.href = URL.createObjectURL(new Blob([text]));
      // A browser would turn the slash into "_", and the file would then join the pack beside its original.
      anchor.download = name.slice(name.lastIndexOf("/") + 1);
      anchor.click();
      URL.revokeObjectURL(anchor.href);
    }
  }

  private changed(name: string): void {
    const text = this.edits.get(name);
    try {
      if (text === undefined) localStorage.removeItem(STORAGE_PREFIX + name);
      else localStorage.setItem(STORAGE_PREFIX + name, text);
      this.failure = "";
    } catch {
      this.failure = "This browser has no room to keep the draft. Download it before you close the page.";
    }
    this.checking = true;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.timer = undefined;
      void this.send();
    }, QUIET_MS);
  }

  private body(): Draft {
    return { files: [...this.edits].map(([name, text]) => ({ name, text })) };
  }

  private async send(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    const sent = this.body();
    try {
      this.result = await this.link.tryDraft(sent);
    } catch (error) {
      this.result = { applied: false, problems: [] };
      this.failure = messageOf(error);
    }
    this.sending = false;
    this.checking = this.timer !== undefined || JSON.stringify(sent) !== JSON.stringify(this.body());
    if (this.checking && this.timer === undefined) await this.send();
  }
}
