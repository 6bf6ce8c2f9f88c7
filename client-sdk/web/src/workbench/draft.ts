import { merge } from "node-diff3";
import type { Draft, DraftResult, PackFiles } from "../../../../shared/workbench.ts";
import { messageOf } from "../ui/words.ts";
import type { Link } from "./link.ts";
import { type Edit, Shelf } from "./shelf.ts";

const QUIET_MS = 150;

const unixLines = (text: string): string => text.replace(/\r\n?/g, "\n");

/** The edit with what has changed in the served file since, unless both changed the same lines. */
function rebased(edit: Edit, served: string | null): Edit {
  if (edit.base === served || served === null) return edit;
  const [mine, base, theirs] = [edit.text, edit.base ?? "", served].map((text) => text.split("\n"));
  const { conflict, result } = merge(mine!, base!, theirs!);
  return conflict ? edit : { text: result.join("\n"), base: served };
}

/** The designer's edits over the served pack: kept in the browser, and tried on the ground after each pause in typing. */
export class DraftFiles {
  result: DraftResult = { applied: true, problems: [] };
  /** Why the draft could not be kept or sent. */
  failure = "";
  checking = false;
  private readonly link: Link;
  private readonly shelf: Shelf;
  private readonly edits: Map<string, Edit>;
  private served = new Map<string, string | null>();
  private timer: number | undefined;
  private sending: Promise<void> = Promise.resolve();
  /** How often the draft has changed, and at which of those changes it was last sent. */
  private changes = { made: 0, sent: 0 };

  private constructor(link: Link, pack: string) {
    this.link = link;
    this.shelf = new Shelf(pack, (name, edit) => this.take(name, edit));
    this.edits = new Map(this.shelf.all());
  }

  static async open(link: Link): Promise<DraftFiles> {
    const { id, files } = await link.files();
    const draft = new DraftFiles(link, id);
    draft.serve(files);
    draft.shelf.adopt((name, text) => draft.write(name, text));
    link.onReload = async () => {
      draft.serve((await link.files()).files);
      draft.changed();
    };
    return draft;
  }

  get names(): string[] {
    return [...new Set([...this.served.keys(), ...this.edits.keys()])];
  }

  get edited(): string[] {
    return [...this.edits.keys()];
  }

  /** The edited files whose served text has changed in the same lines, or is gone. */
  get conflicts(): string[] {
    return this.edited.filter((name) => this.edits.get(name)!.base !== this.servedText(name));
  }

  get body(): Draft {
    return { files: [...this.edits].map(([name, { text }]) => ({ name, text })) };
  }

  /** Null for a file that is not text. */
  textOf(name: string): string | null {
    return this.edits.get(name)?.text ?? this.servedText(name);
  }

  write(name: string, text: string): void {
    if (text === this.textOf(name)) return;
    this.put(name, { base: this.servedText(name), ...this.edits.get(name), text });
  }

  revert(name: string): void {
    this.put(name, null);
  }

  /** Settles a conflict for the designer's text. */
  keep(name: string): void {
    this.put(name, { text: this.textOf(name) ?? "", base: this.servedText(name) });
  }

  /** Resolves once the ground has been given the draft as it is now. */
  send(): Promise<void> {
    clearTimeout(this.timer);
    return (this.sending = this.sending.then(async () => {
      const { changes } = this;
      if (changes.sent === changes.made) return;
      changes.sent = changes.made;
      try {
        this.result = await this.link.tryDraft(this.body);
      } catch (error) {
        this.result = { applied: false, problems: [] };
        this.failure = messageOf(error);
      }
      this.checking = changes.sent !== changes.made;
    }));
  }

  private servedText(name: string): string | null {
    return this.served.get(name) ?? null;
  }

  private serve(files: PackFiles["files"]): void {
    this.served = new Map(files.map(({ name, text }) => [name, text && unixLines(text)]));
    for (const [name, edit] of this.edits) this.put(name, rebased(edit, this.servedText(name)));
  }

  private put(name: string, wanted: Edit | null): void {
    const edit = wanted?.text === this.servedText(name) ? null : wanted;
    try {
      this.shelf.put(name, edit);
      this.failure = "";
    } catch {
      this.failure = "This browser has no room to keep the draft. Download it before you close the page.";
    }
    this.take(name, edit);
  }

  private take(name: string, edit: Edit | null): void {
    if (edit) this.edits.set(name, edit);
    else this.edits.delete(name);
    this.changed();
  }

  private changed(): void {
    this.changes.made++;
    this.checking = true;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.send(), QUIET_MS);
  }
}
