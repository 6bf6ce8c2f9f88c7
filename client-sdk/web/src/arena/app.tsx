import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  type BattleClient,
  type Catalog,
  type FrayClient,
  FrayError,
  OfflineBattle,
} from "../../../src/index.ts";
import { messageOf } from "../ui/words.ts";
import { BattleScreen } from "./battle.tsx";
import { Loadout } from "./loadout.tsx";
import { type Choices, type Entry, Menu } from "./menu.tsx";
import { enterOffline } from "./offline.tsx";

export interface Start {
  fray: FrayClient;
  catalog: Catalog;
  choices: Choices;
  /** The battle that a reload interrupted. */
  battle: BattleClient | null;
  note: string;
  /** The same player under another name. */
  rename(name: string): Promise<FrayClient>;
}

function enterBattle(
  fray: FrayClient,
  entry: Exclude<Entry, { how: "offline" }>,
  signal: AbortSignal,
  say: (text: string) => void,
): Promise<BattleClient> {
  if ("code" in entry) {
    if (entry.how === "watch") return fray.spectate(entry.code);
    const options = { class: entry.class };
    // An open room has no code, so friends share its id, in which case matters.
    return fray.joinByCode(entry.code, options).catch((error: unknown) => {
      if (error instanceof FrayError && error.code === "notFound") return fray.joinById(entry.code, options);
      throw error;
    });
  }
  const { how, ...options } = entry;
  if (how === "join") return fray.join(options);
  if (how === "create") return fray.create({ ...options, private: true });
  const onWaiting = (players: number, needed: number): void =>
    say(`${players} of ${needed} players are waiting. A second tab counts as another.`);
  return fray.queue({ ...options, signal, onWaiting });
}

export function App({ start }: { start: Start }): JSX.Element {
  const [fray, setFray] = useState(start.fray);
  const [catalog, setCatalog] = useState(start.catalog);
  const [choices, setChoices] = useState(start.choices);
  const [battle, setBattle] = useState(start.battle);
  const [problem, setProblem] = useState("");
  const [waiting, setWaiting] = useState("");
  const [dressing, setDressing] = useState(false);
  const attempt = useRef<AbortController>(null);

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
      const joined = await enterBattle(player, entry, signal, setWaiting);
      if (signal.aborted) return await joined.leave();
      setBattle(joined);
      // Remembering the class is a convenience; the battle goes on without the store.
      if (entry.class && entry.how !== "watch") player.profile.setClass(entry.class).catch(() => undefined);
    } catch (error) {
      if (!(error instanceof FrayError && error.code === "cancelled")) setProblem(messageOf(error));
    } finally {
      setWaiting("");
    }
  }

  function leave(again: boolean): void {
    if (!battle) return;
    const { encounter, me, code } = battle;
    setBattle(null);
    void battle.leave().then(() => {
      if (!again || !encounter) return;
      if (battle instanceof OfflineBattle)
        return enter({ how: "offline", encounter: encounter.id, class: me?.info.id });
      const how = code ? "create" : encounter.access === "queue" ? "queue" : "join";
      return enter({ how, encounter: encounter.id, class: me?.info.id });
    });
    // The pack may have been reloaded meanwhile.
    if (!(battle instanceof OfflineBattle))
      fray.catalog().then(setCatalog, (error: unknown) => setProblem(messageOf(error)));
  }

  useEffect(
    () =>
      battle?.on("closed", (error) => {
        // The result stays up after the room has closed.
        if (battle.outcome) return;
        setBattle(null);
        setProblem(error?.message ?? "");
      }),
    [battle],
  );

  if (battle) return <BattleScreen key={battle.roomId} fray={fray} battle={battle} onLeave={leave} />;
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
      {dressing && <Loadout fray={fray} catalog={catalog} onClose={() => setDressing(false)} />}
    </>
  );
}
