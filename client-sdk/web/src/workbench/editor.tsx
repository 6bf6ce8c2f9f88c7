import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text, Transaction } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView } from "@codemirror/view";
import { basicSetup } from "codemirror";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { DraftProblem } from "../../../../shared/workbench.ts";

interface EditorProps {
  name: string;
  text: string;
  /** A key may have been pressed since `text` was read. */
  textNow(): string;
  problems: readonly DraftProblem[];
  /** The cursor goes to this line whenever a new object is passed. */
  goal: { line: number } | null;
  onEdit(name: string, text: string): void;
}

const lineOf = (doc: Text, line: number): ReturnType<Text["line"]> =>
  doc.line(Math.max(1, Math.min(doc.lines, line)));

function diagnosticOf(doc: Text, { line, column = 1, severity, message }: DraftProblem): Diagnostic {
  const { from, to } = lineOf(doc, line);
  const start = from + column - 1;
  return { from: start < to ? start : from, to, severity, message };
}

// When the browser inserts several lines at once, as dictation does, the editor reads them back from the page
// and can lose line breaks that are scrolled out of view.
const wholeInsertions = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data?.includes("\n")) return false;
    view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input" });
    return true;
  },
});

export function Editor({ name, text, textNow, problems, goal, onEdit }: EditorProps): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  // Each file keeps its cursor and its undo history while another is open.
  const states = useRef(new Map<string, EditorState>());

  useEffect(() => {
    const extensions = [
      basicSetup,
      oneDark,
      lintGutter(),
      wholeInsertions,
      name.endsWith(".csv") ? [] : [yaml(), EditorView.lineWrapping],
      EditorView.contentAttributes.of({ "aria-label": name }),
      EditorView.updateListener.of(
        (update) => update.docChanged && onEdit(name, update.state.doc.toString()),
      ),
    ];
    const state = states.current.get(name) ?? EditorState.create({ doc: text, extensions });
    const made = (view.current = new EditorView({ state, parent: holder.current ?? undefined }));
    // The list of problems grows at the editor's expense, just after the keystroke that caused one.
    const resizes = new ResizeObserver(() => {
      if (made.hasFocus) made.dispatch({ scrollIntoView: true });
    });
    resizes.observe(made.dom);
    return () => {
      resizes.disconnect();
      states.current.set(name, made.state);
      made.destroy();
    };
  }, [name]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const [shown, wanted] = [editor.state.doc.toString(), textNow()];
    if (shown === wanted) return;
    const anchor = Math.min(editor.state.selection.main.anchor, wanted.length);
    // Undo must not take back what the server or another tab has changed.
    editor.dispatch({
      changes: { from: 0, to: shown.length, insert: wanted },
      selection: { anchor },
      annotations: Transaction.addToHistory.of(false),
    });
  }, [name, text]);

  useEffect(() => {
    const editor = view.current;
    const own = problems.filter(({ file }) => file === name);
    editor?.dispatch(
      setDiagnostics(
        editor.state,
        own.map((problem) => diagnosticOf(editor.state.doc, problem)),
      ),
    );
  }, [name, problems]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !goal) return;
    const anchor = lineOf(editor.state.doc, goal.line).from;
    editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    editor.focus();
  }, [goal]);

  return <div class="editor" ref={holder} />;
}
