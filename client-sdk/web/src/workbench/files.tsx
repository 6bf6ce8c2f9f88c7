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

export function Files({ draft, open, onOpen }: FilesProps): JSX.Element {
  const [goal, setGoal] = useState<{ line: number } | null>(null);
  const { names, edited, result } = draft;
  const name = names.includes(open) ? open : (names.find((each) => /buff/i.test(each)) ?? names[0] ?? "");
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
