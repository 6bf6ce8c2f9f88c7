import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  type BattleClient,
  type Catalog,
  type FrayClient,
  FrayError,
  type HistoryEntry,
  OfflineBattle,
  type Party,
} from "../../../src/index.ts";
import { messageOf } from "../ui/words.ts";
import { BattleScreen } from "./battle.tsx";
import { Loadout } from "./loadout.tsx";
import { type Choices, type Entry, Menu } from "./menu.tsx";
import { enterOffline } from "./offline.tsx";
import { noteShown, Recap } from "./recap.tsx";

export interface Start {
  fray: FrayClient;
  catalog: Catalog;
  choices: Choices;
  /** The battle that a reload interrupted. */
  battle: BattleClient | null;
  /** How it ended, if it is over. */
  missed: HistoryEntry | null;
  note: string;
  /** The same player under another name. */
  rename(name: string): Promise<FrayClient>;
}

const failed = (error: unknown, code: FrayError["code"]): boolean =>
  error instanceof FrayError && error.code === code;

const orIfNotFound = (next: () => Promise<BattleClient>) => (error: unknown) =>
  failed(error, "notFound") ? next() : Promise.reject(error);

function describeWait(party: Party | null, players: number, needed: number): ComponentChildren {
  const queue =
    players < needed
      ? `${players} of ${needed} players are waiting. A second tab counts as another.`
      : "Looking for an even match…";
  if (!party) return queue;
  const names = party.players.join(", ");
  if (party.players.length === party.size) return `Your party: ${names}. ${queue}`;
  return (
    <>
      Friends join with the code <code>{party.code}</code>. {party.players.length} of {party.size} are here:{" "}
      {names}
    </>
  );
}

function enterBattle(
  fray: FrayClient,
  entry: Exclude<Entry, { how: "offline" }>,
  signal: AbortSignal,
  say: (wait: ComponentChildren) => void,
  party: { current: Party | null },
): Promise<BattleClient> {
  party.current = null;
  let progress: [number, number] = [0, 0];
  const queueing = {
    signal,
    onParty: (now: Party) => say(describeWait((party.current = now), ...progress)),
    onWaiting: (...now: [number, number]) => say(describeWait(party.current, ...(progress = now))),
  };
  if ("code" in entry) {
    const { code } = entry;
    if (entry.how === "watch") return fray.spectate(code);
    const options = { class: entry.class, loading: true };
    // An open room has no code, so friends share its id, in which case matters.
    return fray
      .joinByCode(code, options)
      .catch(orIfNotFound(() => fray.joinById(code, options)))
      .catch(orIfNotFound(() => fray.queue({ class: entry.class, party: code, ...queueing })))
      .catch(orIfNotFound(() => Promise.reject(new Error("No room or party has that code."))));
  }
  const { how, ...options } = entry;
  if (how === "join") return fray.join(options);
  if (how === "create") return fray.create({ ...options, lobby: true });
  return fray.queue({ ...options, ...queueing });
}

export function App({ start }: { start: Start }): JSX.Element {
  const [fray, setFray] = useState(start.fray);
  const [catalog, setCatalog] = useState(start.catalog);
  const [choices, setChoices] = useState(start.choices);
  const [battle, setBattle] = useState(start.battle);
  const [missed, setMissed] = useState(start.missed);
  const [problem, setProblem] = useState("");
  const [waiting, setWaiting] = useState<ComponentChildren>("");
  const [dressing, setDressing] = useState(false);
  const attempt = useRef<AbortController>(null);
  /** The party that the player came with, which queues as one again. */
  const party = useRef<Party>(null);
  /** The connection that a change of team is about to replace. */
  const outgoing = useRef<BattleClient>(null);

  async function enter(entry: Entry): Promise<void> {
    const { signal } = (attempt.current = new AbortController());
    setProblem("");
    setWaiting("Joining…");
    try {
      const name = choices.name.trim();
      if (entry.how === "offline") {
        const run = { encounter: entry.encounter, class: entry.class, name: name || fray.player.name };
        const begun = await enterOffline(fray, catalog.hash, run);
        return signal.aborted ? await begun.leave() : setBattle(begun);
      }
      const player = name && name !== fray.player.name ? await start.rename(name) : fray;
      setFray(player);
      const joined = await enterBattle(player, entry, signal, setWaiting, party);
      if (signal.aborted) return await joined.leave();
      setBattle(joined);
      // Remembering the class is a convenience; the battle goes on without the store.
      if (entry.class && entry.how !== "watch") player.profile.setClass(entry.class).catch(() => undefined);
    } catch (error) {
      if (!failed(error, "cancelled")) setProblem(messageOf(error));
    } finally {
      setWaiting("");
    }
  }

  function leave(again: boolean): void {
    if (!battle) return;
    const { encounter, me } = battle;
    setBattle(null);
    void battle.leave().then(() => {
      if (!again || !encounter) return;
      if (battle instanceof OfflineBattle)
        return enter({ how: "offline", encounter: encounter.id, class: me?.info.id });
      const how = encounter.access === "queue" ? "queue" : "join";
      const friends = how === "queue" &&
        party.current && { party: party.current.code, partySize: party.current.size };
      return enter({ how, encounter: encounter.id, class: me?.info.id, ...friends });
    });
    // The pack may have been reloaded meanwhile.
    if (!(battle instanceof OfflineBattle))
      fray.catalog().then(setCatalog, (error: unknown) => setProblem(messageOf(error)));
  }

  async function changeTeam(from: BattleClient, team: number): Promise<void> {
    if (outgoing.current) return;
    outgoing.current = from;
    try {
      setBattle(await fray.joinById(from.roomId, { team, loading: true }));
    } catch (error) {
      if (from.status !== "closed") return;
      setBattle(null);
      setProblem(messageOf(error));
    } finally {
      outgoing.current = null;
    }
  }

  async function rematch(ended: BattleClient): Promise<void> {
    const next = await fray.rematch(ended, { loading: true });
    // They may have gone to the menu meanwhile.
    setBattle((shown) => (shown === ended ? next : (void next.leave(), shown)));
  }

  useEffect(
    () =>
      battle?.on("closed", (error) => {
        // The result stays up after the room has closed.
        if ((battle.outcome && !battle.missed) || battle === outgoing.current) return;
        setBattle((shown) => (shown === battle ? null : shown));
        setMissed(battle.missed);
        setProblem(
          failed(error, "notFound") ? "The battle ended while you were away." : error ? messageOf(error) : "",
        );
      }),
    [battle],
  );
  useLayoutEffect(() => noteShown(battle?.id ?? missed?.battle), [battle, missed]);

  if (battle)
    return (
      <BattleScreen
        key={battle.roomId}
        fray={fray}
        battle={battle}
        onLeave={leave}
        onRematch={() => rematch(battle)}
        onTeam={(team) => void changeTeam(battle, team)}
      />
    );
  return (
    <>
      <Menu
        {...{ catalog, choices, problem, waiting }}
        note={start.note}
        onChoose={setChoices}
        onEnter={(entry) => void enter(entry)}
        onCancel={() => attempt.current?.abort()}
        onLoadout={() => setDressing(true)}
      />
      {missed && <Recap fray={fray} catalog={catalog} entry={missed} onClose={() => setMissed(null)} />}
      {dressing && <Loadout fray={fray} catalog={catalog} onClose={() => setDressing(false)} />}
    </>
  );
}
