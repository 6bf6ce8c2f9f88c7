import type { JSX, TargetedKeyboardEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../ui/words.ts";
import type { Link } from "./link.ts";

const KEPT = 200;
const SHOWN_OPTIONS = 14;
const NOTHING = { line: "", from: 0, options: [] as string[] };

export function Console({ link }: { link: Link }): JSX.Element {
  const [entries, setEntries] = useState<{ line: string; answer: string; failed: boolean }[]>([]);
  const [line, setLine] = useState("");
  const [offer, setOffer] = useState(NOTHING);
  const input = useRef<HTMLInputElement>(null);
  const output = useRef<HTMLOListElement>(null);
  const recalled = useRef(0);

  useEffect(() => output.current?.scrollTo(0, output.current.scrollHeight), [entries]);
  useEffect(() => {
    link.ask("complete", { line }).then(
      (found) => setOffer({ line, ...found }),
      () => setOffer(NOTHING),
    );
  }, [link, line]);

  function accept(option: string): void {
    setLine(offer.line.slice(0, offer.from) + option + (/[=(]$/.test(option) ? "" : " "));
    input.current?.focus();
  }

  async function submit(typed: string): Promise<void> {
    setLine("");
    recalled.current = 0;
    const { answer, failed } = await link.ask("line", { line: typed }).then(
      (reply) => ({ answer: reply.output ?? reply.code, failed: reply.failed || reply.code !== "ok" }),
      (error: unknown) => ({ answer: messageOf(error), failed: true }),
    );
    setEntries((earlier) => [...earlier.slice(1 - KEPT), { line: typed, answer, failed }]);
  }

  const options = offer.line === line ? offer.options : [];

  function press(event: TargetedKeyboardEvent<HTMLInputElement>): void {
    const typed = event.currentTarget.value;
    if (event.isComposing) return;
    if (event.key === "Enter" && typed.trim()) void submit(typed);
    else if (event.key === "Tab" && !event.shiftKey && typed && options[0]) accept(options[0]);
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      recalled.current = Math.max(
        0,
        Math.min(entries.length, recalled.current + (event.key === "ArrowUp" ? 1 : -1)),
      );
      setLine(entries[entries.length - recalled.current]?.line ?? "");
    } else return;
    event.preventDefault();
  }

  return (
    <section class="pane console">
      <ol ref={output} aria-label="Console output">
        <li class="dim">Type a command, or help. Tab completes.</li>
        {entries.map((entry, index) => (
          <li key={index}>
            <b>› {entry.line}</b>{" "}
            <span class={`${entry.failed ? "bad" : "dim"} ${entry.answer.includes(" ") ? "long" : ""}`}>
              {entry.answer}
            </span>
          </li>
        ))}
      </ol>
      <div class="options" aria-label="Completions">
        {options.slice(0, SHOWN_OPTIONS).map((option) => (
          <button key={option} tabIndex={-1} onClick={() => accept(option)}>
            {option}
          </button>
        ))}
      </div>
      <input
        ref={input}
        aria-label="Console"
        placeholder="buff dummy poison from=caster"
        autocomplete="off"
        spellcheck={false}
        maxLength={1000}
        value={line}
        onInput={(event) => setLine(event.currentTarget.value)}
        onKeyDown={press}
      />
    </section>
  );
}
