import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type {
  Catalog,
  FrayClient,
  HistoryEntry,
  Profile,
  ProfileResult,
  SetProgress,
} from "../../../src/index.ts";
import { Problem } from "../ui/parts.tsx";
import { clock, messageOf, number, PROFILE_WORDS } from "../ui/words.ts";
import { Item } from "./item.tsx";

const HISTORY_ROWS = 5;

function SetRow({ set }: { set: SetProgress }): JSX.Element {
  return (
    <li class={`item ${set.active ? "active" : ""}`}>
      <div class="row">
        <b class="grow">
          {set.name} <span class="dim">{`${set.worn}/${set.items.length}`}</span>
        </b>
        {set.steps.map(({ pieces, active }) => (
          <span key={pieces} class={`tag ${active ? "on" : ""}`}>
            {active ? `${pieces} pieces, active` : `${pieces} pieces`}
          </span>
        ))}
      </div>
      <small>{set.description}</small>
    </li>
  );
}

export function Loadout({
  fray,
  catalog,
  onClose,
}: {
  fray: FrayClient;
  catalog: Catalog;
  onClose(): void;
}): JSX.Element {
  const [profile, setProfile] = useState<Profile | null>(null);
  const [history, setHistory] = useState<HistoryEntry[]>([]);
  const [problem, setProblem] = useState("");

  function ask<Data>(call: Promise<ProfileResult<Data>>, show: (data: Data) => void): void {
    setProblem("");
    call.then(
      (result) => (result.code === "ok" ? show(result.data) : setProblem(PROFILE_WORDS[result.code])),
      (error: unknown) => setProblem(messageOf(error)),
    );
  }

  useEffect(() => {
    ask(fray.profile.get(), setProfile);
    ask(fray.profile.history({ limit: HISTORY_ROWS }), (page) => setHistory(page.battles));
  }, [fray]);

  const bag = profile?.inventory.filter((item) => !item.worn || item.retired) ?? [];
  return (
    <div class="curtain">
      <div class="panel loadout" role="dialog" aria-label="Loadout">
        <header class="row spread">
          <h1>Loadout</h1>
          <button class="button" onClick={onClose}>
            Done
          </button>
        </header>
        <Problem text={problem} />
        {profile && (
          <div class="columns">
            <section>
              <h2>Worn</h2>
              <ul aria-label="Worn">
                {profile.slots.map((slot) => {
                  const item = profile.inventory.find((each) => each.worn && each.slot === slot);
                  return item ? (
                    <Item key={slot} item={item}>
                      <button
                        class="button small"
                        onClick={() => ask(fray.profile.unequip(item.id), setProfile)}
                      >
                        Take off
                      </button>
                    </Item>
                  ) : (
                    <li key={slot} class="item row empty">
                      <span class="icon" />
                      {slot}
                    </li>
                  );
                })}
              </ul>
              <h2>Sets</h2>
              {profile.sets.length === 0 && <p class="dim">You own no piece of a set yet.</p>}
              <ul aria-label="Sets">
                {profile.sets.map((set) => (
                  <SetRow key={set.id} set={set} />
                ))}
              </ul>
            </section>
            <section>
              <h2>Bag</h2>
              {bag.length + profile.pending.length === 0 && (
                <p class="dim">Nothing here. Win a battle for loot.</p>
              )}
              <ul class="bag" aria-label="Bag">
                {profile.pending.map(({ item, quality }, index) => (
                  <Item
                    key={index}
                    item={{
                      ...(catalog.items.find(({ id }) => id === item) ?? { name: item, icon: "" }),
                      quality,
                    }}
                  >
                    <span class="tag">pending</span>
                  </Item>
                ))}
                {bag.map((item) => (
                  <Item key={item.id} item={item}>
                    <button
                      class="button small"
                      disabled={item.retired}
                      onClick={() => ask(fray.profile.equip(item.id), setProfile)}
                    >
                      Wear
                    </button>
                    <button
                      class="button small"
                      aria-label={`Discard ${item.name}`}
                      onClick={() =>
                        confirm(`Discard ${item.name} for good?`) &&
                        ask(fray.profile.discard(item.id), setProfile)
                      }
                    >
                      ✕
                    </button>
                  </Item>
                ))}
              </ul>
              {history.length > 0 && <h2>Recent battles</h2>}
              <ul aria-label="Recent battles">
                {history.map(({ battle, encounter, won, reason, seconds, damage }) => (
                  <li key={battle} class="row">
                    <b class={won ? "good" : "bad"}>
                      {won ? "Won" : reason === "victory" || reason === "timeout" ? "Lost" : "Unfinished"}
                    </b>
                    <span class="grow cut">
                      {catalog.encounters.find(({ id }) => id === encounter)?.name ?? encounter}
                    </span>
                    <span class="dim">{`${number(damage)} damage · ${clock(seconds)}`}</span>
                  </li>
                ))}
              </ul>
            </section>
          </div>
        )}
      </div>
    </div>
  );
}
