/** A file as the designer has it, and the served text that they began from; null for a new file. */
export interface Edit {
  text: string;
  base: string | null;
}

/** Before drafts were kept by pack, each file's text was under this and its name. */
const UNOWNED = "fray.draft:";

/** One pack's edits in the browser's storage, which its tabs share. Each file has a key of its own. */
export class Shelf {
  private readonly prefix: string;

  constructor(pack: string, onOtherTab: (name: string, edit: Edit | null) => void) {
    this.prefix = `fray.edit:${pack}:`;
    window.addEventListener("storage", ({ key }) => {
      if (key?.startsWith(this.prefix)) onOtherTab(key.slice(this.prefix.length), this.at(key));
    });
  }

  all(): [name: string, edit: Edit][] {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    return keys.map((key) => [key.slice(this.prefix.length), this.at(key)!]);
  }

  /** Hands over each text that belongs to no pack yet. */
  adopt(take: (name: string, text: string) => void): void {
    for (const [key, text] of Object.entries<string>(localStorage)) {
      if (!key.startsWith(UNOWNED)) continue;
      localStorage.removeItem(key);
      take(key.slice(UNOWNED.length), text);
    }
  }

  /** Throws if the browser has no room. */
  put(name: string, edit: Edit | null): void {
    if (edit) localStorage.setItem(this.prefix + name, JSON.stringify(edit));
    else localStorage.removeItem(this.prefix + name);
  }

  private at(key: string): Edit | null {
    return JSON.parse(localStorage.getItem(key) ?? "null") as Edit | null;
  }
}
