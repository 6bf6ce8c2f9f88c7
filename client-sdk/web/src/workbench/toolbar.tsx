import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Frame, SPEEDS } from "../../../../shared/workbench.ts";
import type { BattleEntry } from "../../../../shared/profile.ts";
import { clock } from "../ui/words.ts";
import type { Link, Sight } from "./link.ts";

interface ToolbarProps {
  link: Link;
  sight: Sight;
  onSaveScenario(): void;
}

function Scrubber({ link, frame: { tick, reach } }: { link: Link; frame: Frame }): JSX.Element {
  const [dragged, setDragged] = useState<number | null>(null);
  const wanted = useRef<number | null>(null);

  /** One seek at a time, then straight to wherever the thumb has got to. */
  async function seek(to: number): Promise<void> {
    const seeking = wanted.current !== null;
    wanted.current = to;
    setDragged(to);
    if (seeking) return;
    for (let reached = -1; reached !== wanted.current;) {
      reached = wanted.current;
      await link.ask("seek", { tick: reached }).catch(link.report);
    }
    wanted.current = null;
    setDragged(null);
  }

  return (
    <input
      class="grow"
      type="range"
      aria-label="Position"
      min={reach.first}
      max={reach.last}
      value={dragged ?? tick}
      onInput={(event) => void seek(event.currentTarget.valueAsNumber)}
    />
  );
}

export function Toolbar({ link, sight: { frame, catalog }, onSaveScenario }: ToolbarProps): JSX.Element {
  const [battles, setBattles] = useState<BattleEntry[]>([]);
  const picker = useRef<HTMLInputElement>(null);
  const { paused, speed, tick, replay, whatIf, encounter, reach } = frame;
  const list = (): void => void link.replays().then(setBattles, link.report);
  useEffect(list, [link]);

  function choose(value: string): void {
    const id = value.slice(value.indexOf(":") + 1);
    link.inspected = undefined;
    if (value.startsWith("replay:")) link.tell("replay", { id });
    else link.tell("reset", id ? { encounter: id } : {});
  }

  function openFile(input: HTMLInputElement): void {
    const file = input.files?.[0];
    link.inspected = undefined;
    if (file) link.openReplayFile(file).catch(link.report);
    // Otherwise choosing the same file again would be no change.
    input.value = "";
  }

  const showing = replay ? `replay:${replay.id}` : `ground:${encounter ?? ""}`;
  return (
    <header class="toolbar row">
      <h1>
        <a href="./">FRAY</a> workbench
      </h1>
      <select
        aria-label="Showing"
        value={showing}
        onFocus={list}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value="ground:">Caster and dummy</option>
        <optgroup label="Encounters, played by bots">
          {catalog.encounters.map(({ id, name }) => (
            <option key={id} value={`ground:${id}`}>
              {name}
            </option>
          ))}
        </optgroup>
        <optgroup label="Replays">
          {battles.map(({ battle, encounter: played, startedAt, seconds }) => (
            <option key={battle} value={`replay:${battle}`}>
              {`${played}, ${new Date(startedAt).toLocaleString()} (${clock(seconds)})`}
            </option>
          ))}
          {replay && !battles.some(({ battle }) => battle === replay.id) && (
            <option value={showing}>{replay.id}</option>
          )}
        </optgroup>
      </select>
      <input
        ref={picker}
        type="file"
        aria-label="Replay to open"
        hidden
        onChange={(event) => openFile(event.currentTarget)}
      />
      <button class="button small" onClick={() => picker.current?.click()}>
        Open replay…
      </button>
      <button class="button small toggle" onClick={() => link.tell("pace", { paused: !paused })}>
        {paused ? "Play" : "Pause"}
      </button>
      <button class="button small" disabled={tick <= reach.first} onClick={() => link.tell("back", {})}>
        Back
      </button>
      <button class="button small" onClick={() => link.tell("step", {})}>
        Step
      </button>
      <select
        aria-label="Speed"
        value={speed}
        onChange={(event) => link.tell("pace", { speed: Number(event.currentTarget.value) })}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
      <span class="dim clock" aria-label="Tick">
        {clock(tick / catalog.tickRate)} · tick {tick}
      </span>
      <Scrubber link={link} frame={frame} />
      {replay ? (
        <>
          {replay.mismatch !== null && !whatIf && (
            <span class="bad">Differs from the recording at tick {replay.mismatch}</span>
          )}
          <button
            class="button small primary"
            title={whatIf ? undefined : "Play on from this tick with your draft"}
            onClick={() => link.tell("whatIf", { on: !whatIf })}
          >
            {whatIf ? "Back to the record" : "What if…"}
          </button>
        </>
      ) : (
        <>
          <button class="button small" onClick={() => choose(showing)}>
            Start over
          </button>
          <button class="button small primary" onClick={onSaveScenario}>
            Save as scenario
          </button>
        </>
      )}
    </header>
  );
}
