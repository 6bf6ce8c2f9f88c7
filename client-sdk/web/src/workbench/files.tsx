import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Frame, TrialState } from "../../../../shared/workbench.ts";
import { Problem } from "../ui/parts.tsx";
import { download } from "./download.ts";
import type { DraftFiles } from "./draft.ts";
import { Editor } from "./editor.tsx";

interface FilesProps {
  draft: DraftFiles;
  frame: Frame;
  open: string;
  onOpen(name: string): void;
}

function Verdict({ draft, frame: { replay, whatIf } }: Pick<FilesProps, "draft" | "frame">): JSX.Element {
  if (draft.checking) return <span class="dim">Checking…</span>;
  if (!draft.result.applied) return <span class="bad">Draft not applied</span>;
  if (draft.edited.length === 0) return <span class="dim">As served</span>;
  if (replay && !whatIf) return <span class="dim">A replay ignores the draft, until you click What if…</span>;
  if (whatIf?.misfit) return <span class="bad">The draft does not fit this what-if</span>;
  return <span class="good">Draft applied</span>;
}

function Scenarios({ total, passed, failed }: TrialState): JSX.Element {
  const left = total - passed - failed;
  return (
    <span class={failed > 0 ? "bad" : left > 0 ? "dim" : "good"} aria-label="Scenarios">
      Scenarios: {passed} pass{failed > 0 && `, ${failed} fail`}
      {left > 0 && `, ${left} to run`}
    </span>
  );
}

function Conflict({ draft, name }: { draft: DraftFiles; name: string }): JSX.Element {
  return (
    <div class="problem row conflict" role="alert">
      <span class="grow">{name} has changed on the server, where you changed it too.</span>
      <button class="button small" onClick={() => draft.keep(name)}>
        Keep mine
      </button>
      <button class="button small" onClick={() => draft.revert(name)}>
        Take the server's
      </button>
    </div>
  );
}

/** The file that gets to its buffs soonest: they are what a designer most often comes to change. */
function firstFile(draft: DraftFiles): string {
  const start = (name: string): number => draft.textOf(name)?.search(/^buffs:/m) ?? -1;
  const withBuffs = draft.names.filter((name) => start(name) >= 0).sort((a, b) => start(a) - start(b));
  return withBuffs[0] ?? draft.names[0] ?? "";
}

export function Files({ draft, frame, open, onOpen }: FilesProps): JSX.Element {
  const [goal, setGoal] = useState<{ line: number } | null>(null);
  const { names, edited, conflicts, result } = draft;
  const trial = draft.checking ? null : frame.trial;
  const failures = trial?.failures ?? [];
  // Each frame brings its own copy of the failures, and the editor marks problems afresh for each new list.
  const problems = useMemo(() => [...result.problems, ...failures], [result, JSON.stringify(failures)]);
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
        <button
          class="button small"
          disabled={edited.length === 0 || conflicts.length > 0}
          onClick={() => download(draft.body)}
        >
          Download
        </button>
      </header>
      {text === null ? (
        <p class="editor empty">A workbook is edited in a spreadsheet program.</p>
      ) : (
        <Editor
          name={name}
          text={text}
          textNow={() => draft.textOf(name) ?? ""}
          problems={problems}
          goal={goal}
          onEdit={(file, typed) => draft.write(file, typed)}
        />
      )}
      <footer>
        <p class="row spread" role="status" aria-label="Draft">
          <Verdict draft={draft} frame={frame} />
          {trial && <Scenarios {...trial} />}
        </p>
        {conflicts.map((each) => (
          <Conflict key={each} draft={draft} name={each} />
        ))}
        <Problem text={draft.failure} />
        <ul aria-label="Problems">
          {problems.map(({ file, line, severity, message }, index) => (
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
