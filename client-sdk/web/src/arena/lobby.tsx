import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { BattleClient, Lobby, LobbyCode, Seat } from "../../../src/index.ts";
import { messageOf } from "../ui/words.ts";

const WORDS: Partial<Record<LobbyCode | "offline", string>> = {
  notReady: "Not everyone is ready",
  notHost: "Only the host can do that",
  paused: "One moment; try again",
  offline: "You are offline",
};

interface LobbyProps {
  battle: BattleClient;
  lobby: Lobby;
  onTeam(team: number): void;
}

/** A private room before its battle: who is there and ready, and what its host can do. */
export function WaitingRoom({ battle, lobby, onTeam }: LobbyProps): JSX.Element {
  const { seats, seat: own, code } = battle;
  const { host, ready } = lobby;
  const [problem, setProblem] = useState("");
  const isReady = own !== null && ready.includes(own);
  const hosting = own !== null && own === host;
  const unready = seats.filter((seat) => seat.present && seat !== host && !ready.includes(seat));
  const teams = [...new Set(seats.map(({ team }) => team))];
  const ask = (asking: Promise<LobbyCode | "offline" | void>): void =>
    void asking.then(
      (answer) => setProblem((answer && WORDS[answer]) || ""),
      (error: unknown) => setProblem(messageOf(error)),
    );

  const row = (seat: Seat): JSX.Element => (
    <li key={seat.index} class={`row ${seat === own ? "own" : ""}`}>
      <span class="grow cut">
        {seat.name} <small class="dim">{seat.unit?.info.name}</small>
      </span>
      <span class={`tag ${seat === host || ready.includes(seat) ? "on" : ""}`}>
        {!seat.present ? "Away" : seat === host ? "Host" : ready.includes(seat) ? "Ready" : "Not ready"}
      </span>
      {hosting && seat !== own && (
        <button
          class="button small"
          aria-label={`Remove ${seat.name}`}
          onClick={() => ask(battle.remove(seat))}
        >
          Remove
        </button>
      )}
    </li>
  );

  return (
    <section class="panel lobby" aria-label="Lobby">
      <header class="row spread">
        <h2>{battle.encounter?.name}</h2>
        <span>
          Share the code <code>{code}</code>
        </span>
      </header>
      <div class="teams">
        {teams.map((team) => {
          const places = seats.filter((seat) => seat.team === team);
          const free = places.filter(({ name }) => name === "").length;
          return (
            <ul key={team} aria-label={`Team ${team}`}>
              {places.filter(({ name }) => name !== "").map(row)}
              {free > 0 && (
                <li class="row dim">
                  <span class="grow">{free === 1 ? "1 bot" : `${free} bots`}</span>
                  {own && host && own.team !== team && (
                    <button class="button small" onClick={() => onTeam(team)}>
                      Join this team
                    </button>
                  )}
                </li>
              )}
            </ul>
          );
        })}
      </div>
      <footer class="row">
        <span class="grow dim" role="status">
          {problem ||
            (unready.length > 0
              ? `${unready.length} not ready`
              : host && !hosting
                ? "The host starts the battle"
                : "")}
        </span>
        {own && (hosting || !host) && (
          <button
            class="button primary"
            disabled={hosting && unready.length > 0}
            onClick={() => ask(battle.start())}
          >
            Start
          </button>
        )}
        {own && host && !hosting && (
          <button class={`button ${isReady ? "" : "primary"}`} onClick={() => ask(battle.ready(!isReady))}>
            {isReady ? "Not ready" : "Ready"}
          </button>
        )}
      </footer>
    </section>
  );
}

/** The page joins as not ready, since it cannot know what it will find. Only a lobby asks the player. */
export function useReadyUnlessLobby(battle: BattleClient): void {
  useEffect(() => {
    if (battle.seat && battle.lobby?.host === null) battle.ready().catch(() => undefined);
  }, [battle]);
}
