import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Catalog, type EncounterEntry, isForCrowds } from "../../../src/index.ts";
import { Portrait, Problem } from "../ui/parts.tsx";
import { Backdrop } from "./backdrop.tsx";

export interface Choices {
  name: string;
  class: string;
  encounter: string;
}

/** One way into a battle. */
export type Entry =
  | {
      how: "join" | "queue" | "create";
      encounter: string;
      class: string | undefined;
      party?: string;
      partySize?: number;
    }
  | { how: "offline"; encounter: string; class: string | undefined }
  | { how: "code" | "watch"; code: string; class: string | undefined };

interface MenuProps {
  catalog: Catalog;
  choices: Choices;
  problem: string;
  note: string;
  /** What is being waited for, if anything. */
  waiting: ComponentChildren;
  onChoose(choices: Choices): void;
  onEnter(entry: Entry): void;
  onCancel(): void;
  onLoadout(): void;
}

const teamSizes = (seats: EncounterEntry["seats"]): number[] =>
  [...new Set(seats.map(({ team }) => team))].map(
    (team) => seats.filter((seat) => seat.team === team).length,
  );

function lineUp({ seats }: EncounterEntry): string {
  const teams = teamSizes(seats);
  if (teams.length > 1) return teams.join(" against ");
  return seats.length === 1 ? "Solo" : `Up to ${seats.length}, with bots`;
}

const onEnterKey =
  (act: () => unknown) =>
  ({ key, isComposing, repeat }: KeyboardEvent): void => {
    if (key === "Enter" && !isComposing && !repeat) act();
  };

export function Menu({
  catalog,
  choices,
  problem,
  note,
  waiting,
  onChoose,
  onEnter,
  onCancel,
  onLoadout,
}: MenuProps): JSX.Element {
  const [code, setCode] = useState("");
  const [friends, setFriends] = useState(1);
  const modes = catalog.encounters.filter(
    ({ access, seats }) => access !== "staff" && access !== "backend" && seats.length > 0,
  );
  const mode = modes.find(({ id }) => id === choices.encounter) ?? modes[0];
  const classes = (mode?.classes ?? []).flatMap((id) => catalog.units.filter((unit) => unit.id === id));
  const hero = classes.find(({ id }) => id === choices.class) ?? classes[0];
  const busy = waiting !== "";
  const largestParty = mode?.access === "queue" ? Math.max(...teamSizes(mode.seats)) : 1;
  const partySize = Math.min(friends, largestParty);
  const enter = (how: "join" | "queue" | "create" | "offline"): void =>
    mode &&
    onEnter({
      how,
      encounter: mode.id,
      class: hero?.id,
      ...(how === "queue" && partySize > 1 && { partySize }),
    });
  const play = (): void => enter(mode?.access === "queue" ? "queue" : "join");
  const follow = (how: "code" | "watch"): void => onEnter({ how, code: code.trim(), class: hero?.id });

  useEffect(() => {
    if (!busy) return;
    const cancel = ({ key }: KeyboardEvent): void => void (key === "Escape" && onCancel());
    document.addEventListener("keydown", cancel);
    return () => document.removeEventListener("keydown", cancel);
  }, [busy, onCancel]);

  return (
    <div class="menu">
      <Backdrop catalog={catalog} encounter={mode} hero={hero} />
      <div class="fill veil" />
      <main>
        <h1 class="logo">FRAY</h1>
        {hero && (
          <section>
            <h2>Class</h2>
            <div class="cards">
              {classes.map((info) => (
                <button
                  key={info.id}
                  class="card"
                  aria-pressed={info === hero}
                  disabled={busy}
                  onClick={() => onChoose({ ...choices, class: info.id })}
                >
                  <Portrait info={info} />
                  <strong>{info.name}</strong>
                </button>
              ))}
            </div>
            <p class="about">
              {hero.description}
              <small class="dim">{hero.skills.map((index) => catalog.skills[index]?.name).join(" · ")}</small>
            </p>
          </section>
        )}
        <section>
          <h2>Mode</h2>
          <div class="cards">
            {modes.map((each) => (
              <button
                key={each.id}
                class="card"
                aria-pressed={each === mode}
                disabled={busy}
                onClick={() => onChoose({ ...choices, encounter: each.id })}
              >
                <strong>{each.name}</strong>
                <small>{lineUp(each)}</small>
              </button>
            ))}
          </div>
          <p class="about">{mode ? mode.description : "This pack has no encounter that players may join."}</p>
        </section>
        <Problem text={problem} />
        <div class="row">
          <input
            aria-label="Your name"
            placeholder="Your name"
            maxLength={24}
            disabled={busy}
            onKeyDown={onEnterKey(play)}
            value={choices.name}
            onInput={(event) => onChoose({ ...choices, name: event.currentTarget.value })}
          />
          <button class="button" disabled={busy} onClick={onLoadout}>
            Loadout
          </button>
          {largestParty > 1 && (
            <select
              aria-label="Party"
              disabled={busy}
              value={partySize}
              onChange={(event) => setFriends(Number(event.currentTarget.value))}
            >
              {Array.from({ length: largestParty }, (_, others) => (
                <option key={others} value={others + 1}>
                  {others === 0 ? "Alone" : `Party of ${others + 1}`}
                </option>
              ))}
            </select>
          )}
          <button class="button primary play" disabled={busy || !mode} onClick={play}>
            {mode?.access === "queue" ? "Find a match" : "Fight"}
          </button>
        </div>
        {busy ? (
          <div class="row spread waiting">
            <span role="status">{waiting}</span>
            <button class="button" onClick={onCancel}>
              Cancel
            </button>
          </div>
        ) : (
          <div class="row">
            <button
              class="button"
              disabled={!mode || isForCrowds(mode.access, mode.seats.length)}
              onClick={() => enter("create")}
            >
              Private room
            </button>
            {catalog.offline && (
              <button class="button" disabled={!mode} onClick={() => enter("offline")}>
                Play offline
              </button>
            )}
            <input
              aria-label="Room code"
              placeholder="Code"
              onKeyDown={onEnterKey(() => code.trim() && follow("code"))}
              value={code}
              onInput={(event) => setCode(event.currentTarget.value)}
            />
            <button class="button" disabled={!code.trim()} onClick={() => follow("code")}>
              Join
            </button>
            <button class="button" disabled={!code.trim()} onClick={() => follow("watch")}>
              Watch
            </button>
          </div>
        )}
        {note && <small class="dim">{note}</small>}
      </main>
    </div>
  );
}
