import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../ui/parts.tsx";
import type { DraftFiles } from "./draft.ts";
import { Editor } from "./editor.tsx";

interface FilesProps {
  draft: DraftFiles;
  open: string;
  onOpen(name: string): void;
}

function Verdict({ draft }: { draft: DraftFiles }): JSX.Element {
  if (draft.checking) return <span class="dim">Checking…</span>;
  if (!draft.result.applied) return <span class="bad">Draft not applied</span>;
  return draft.edited.length > 0 ? (
    <span class="good">Draft applied</span>
  ) : (
    <span class="dim">As served</span>
  );
}

/** The file that gets to its buffs soonest: they are what a designer most often comes to change. */
function firstFile(draft: DraftFiles): string {
  const start = (name: string): number => draft.textOf(name)?.search(/^buffs:/m) ?? -1;
  const withBuffs = draft.names.filter((name) => start(name) >= 0).sort((a, b) => start(a) - start(b));
  return withBuffs[0] ?? draft.names[0] ?? "";
}

export function Files({ draft, open, onOpen }: FilesProps): JSX.Element {
  const [goal, setGoal] = useState<{ line: number } | null>(null);
  const { names, edited, result } = draft;
  const [first] = useState(() => firstFile(draft));
  const name = names.includes(open) ? open : first;
  const text = draft.textOf(name);

  function create(): void {
    const wanted = prompt("Name the new file", "draft.yaml")?.trim();
    if (!wanted) return;
    if (!names.includes(wanted)) draft.write(wanted, "");
    onOpen(wanted);
  }

  return (
    <section class="pane files">
      <header class="row">
        <select
          class="grow"
          aria-label="File"
          value={name}
          onChange={(event) => onOpen(event.currentTarget.value)}
        >
          {names.map((each) => (
            <option key={each} value={each}>
              {edited.includes(each) ? `${each} •` : each}
            </option>
          ))}
        </select>
        <button class="button small" onClick={create}>
          New
        </button>
        <button
          class="button small"
          disabled={!edited.includes(name)}
          onClick={() => confirm(`Drop your changes to ${name}?`) && draft.revert(name)}
        >
          Revert
        </button>
        <button class="button small" disabled={edited.length === 0} onClick={() => draft.download()}>
          Download
        </button>
      </header>
      {text === null ? (
        <p class="editor empty">A workbook is edited in a spreadsheet program.</p>
      ) : (
        <Editor
          name={name}
          text={text}
          problems={result.problems}
          goal={goal}
          onEdit={(file, typed) => draft.write(file, typed)}
        />
      )}
      <footer>
        <p role="status" aria-label="Draft">
          <Verdict draft={draft} />
        </p>
        <Problem text={draft.failure} />
        <ul aria-label="Problems">
          {result.problems.map(({ file, line, severity, message }, index) => (
            <li key={index}>
              <button
                class={`line ${severity}`}
                onClick={() => {
                  onOpen(file);
                  setGoal({ line });
                }}
              >
                {`${file}:${line} ${message}`}
              </button>
            </li>
          ))}
        </ul>
      </footer>
    </section>
  );
}
