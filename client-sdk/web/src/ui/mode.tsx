// What an encounter's script shows, on the arena page and in the workbench alike.
import type { JSX } from "preact";
import type { Announcement, BuffInfo, EncounterEntry, Resource, Unit } from "../../../src/index.ts";
import { colorOfResource } from "../draw/actor.ts";
import { initialOf } from "../draw/objectives.ts";
import { ownerColor, type SceneObjective, sideColor } from "../draw/scene.ts";
import { Bar, firstClick, Icon } from "./parts.tsx";
import { countdown, number, spaced } from "./words.ts";
import "./mode.css";

type Values = Readonly<Record<string, number>>;

/** An encounter's numbers, and the names of those to show. */
interface Standing {
  encounter: Pick<EncounterEntry, "vars" | "teamVars"> | null | undefined;
  vars: Values;
  teamVars: Readonly<Record<number, Values>>;
}

export const teamName = (team: number): string => (team === 0 ? "Neutral" : `Team ${team}`);

/** The viewer's first. */
function teamsOf({ teamVars }: Standing, viewer: number): number[] {
  return Object.keys(teamVars)
    .map(Number)
    .sort((a, b) => Number(b === viewer) - Number(a === viewer) || a - b);
}

function Vars({ standing: { encounter, vars } }: { standing: Standing }): JSX.Element | null {
  if (!encounter?.vars.length) return null;
  return (
    <ul class="vars" aria-label="Vars">
      {encounter.vars.map(({ id, name }) => (
        <li key={id}>
          <small class="cut">{name}</small> <b>{number(vars[id] ?? 0)}</b>
        </li>
      ))}
    </ul>
  );
}

interface ScoreProps {
  standing: Standing;
  team: number;
  viewer: number;
}

function Score({ standing: { encounter, teamVars }, team, viewer }: ScoreProps): JSX.Element {
  return (
    <ul
      class="vars score"
      title={teamName(team)}
      aria-label={teamName(team)}
      style={{ "--side": sideColor(team, viewer) }}
    >
      {encounter?.teamVars.map(({ id, name }) => (
        <li key={id}>
          <small class="cut">{name}</small> <b>{number(teamVars[team]?.[id] ?? 0)}</b>
        </li>
      ))}
    </ul>
  );
}

interface BoardProps {
  standing: Standing;
  objectives: readonly SceneObjective[];
  viewer: number;
}

/** Scores on either side of the vars and the ground to be held, and the other objectives beneath. */
export function Board({ standing, objectives, viewer }: BoardProps): JSX.Element {
  const teams = standing.encounter?.teamVars.length ? teamsOf(standing, viewer) : [];
  const scores = teams.map((team) => <Score key={team} {...{ standing, team, viewer }} />);
  const placed = objectives.filter(({ at }) => at);
  const isPoint = ({ at, radius }: SceneObjective): boolean => Boolean(at && radius);
  return (
    <section class="board" aria-label="Standing">
      <div class="row">
        {scores[0]}
        <Vars standing={standing} />
        {objectives.filter(isPoint).map(({ id, name, progress, team }) => (
          <span
            key={id}
            class="point"
            role="meter"
            title={name}
            aria-label={team ? `${name}, ${teamName(team)}` : name}
            aria-valuenow={Math.round((progress ?? 1) * 100)}
            style={{ "--side": ownerColor(team, viewer), "--done": `${(progress ?? 1) * 100}%` }}
          >
            {initialOf(name, placed)}
          </span>
        ))}
        {scores.slice(1)}
      </div>
      <ul class="tasks">
        {objectives
          .filter((objective) => !isPoint(objective))
          .map(({ id, name, progress, team }) => (
            <li key={id}>
              <p class="cut" style={{ color: ownerColor(team, viewer) }}>
                {name}
              </p>
              {progress !== null && (
                <Bar
                  label={name}
                  value={Math.round(progress * 100)}
                  max={100}
                  color={team ? ownerColor(team, viewer) : "var(--gold)"}
                />
              )}
            </li>
          ))}
      </ul>
    </section>
  );
}

export function Resources({ resources }: { resources: readonly Resource[] }): JSX.Element {
  return (
    <>
      {resources.map(({ info, value, max }) => (
        <Bar key={info.id} label={info.name} value={value} max={max} color={colorOfResource(info)}>
          {info.name} {number(value)} / {number(max)}
        </Bar>
      ))}
    </>
  );
}

function textOf(value: Unit["values"][string]): string {
  if (typeof value === "number") return number(value);
  if (value === null || typeof value !== "object") return String(value ?? "none");
  if (Array.isArray(value)) return value.map(textOf).join(", ") || "none";
  return Object.entries(value)
    .map(([key, part]) => `${spaced(key)} ${textOf(part)}`)
    .join(" · ");
}

/** What plug-ins say of a unit. */
export function PluginValues({ values }: Pick<Unit, "values">): JSX.Element | null {
  const entries = Object.entries(values);
  if (entries.length === 0) return null;
  return (
    <ul class="values" aria-label="Values">
      {entries.map(([name, value]) => (
        <li key={name} class="cut" title={textOf(value)}>
          <span class="dim">{spaced(name)}</span> {textOf(value)}
        </li>
      ))}
    </ul>
  );
}

interface ChoiceProps {
  options: readonly BuffInfo[];
  /** Seconds. */
  remaining: number;
  stacksOf(option: BuffInfo): number;
  /** Counted from 1. */
  onChoose(option: number): void;
}

export function Choice({ options, remaining, stacksOf, onChoose }: ChoiceProps): JSX.Element {
  return (
    <section class="offer" aria-label="Offer">
      <h2>
        Choose one
        {Number.isFinite(remaining) && (
          <time class={remaining < 3 ? "bad" : ""}> · {countdown(remaining)}</time>
        )}
      </h2>
      <div>
        {options.map((info, index) => (
          <button
            key={info.id}
            class="option"
            title={info.description}
            onClick={firstClick(() => onChoose(index + 1))}
          >
            <Icon info={info} />
            <strong>{info.name}</strong>
            {info.maxStacks > 1 && (
              <small>{stacksOf(info) > 0 ? `${stacksOf(info)} → ${stacksOf(info) + 1}` : "New"}</small>
            )}
            <span>{info.description}</span>
            {index < 10 && <kbd>{(index + 1) % 10}</kbd>}
          </button>
        ))}
      </div>
    </section>
  );
}

/** An announcement's text, or failing that its word and numbers. */
export function wordsOf({ text, word, numbers }: Pick<Announcement, "text" | "word" | "numbers">): string {
  return text || [spaced(word).replaceAll("-", " "), ...numbers.map(number)].join(" ");
}

export interface Line {
  key: number;
  speaker: string;
  text: string;
}

export function Lines({ lines }: { lines: readonly Line[] }): JSX.Element {
  return (
    <ul class="lines" role="log" aria-label="Announcements">
      {lines.map(({ key, speaker, text }) => (
        <li key={key} class={speaker ? "spoken" : ""}>
          {speaker && <b>{speaker}: </b>}
          {text}
        </li>
      ))}
    </ul>
  );
}
