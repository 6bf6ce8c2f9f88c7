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
import { Dialog } from "../ui/dialog.tsx";
import { firstClick, Problem } from "../ui/parts.tsx";
import { clock, messageOf, number, PROFILE_WORDS, verdictOf } from "../ui/words.ts";
import { Item, shownLoot } from "./item.tsx";

const HISTORY_ROWS = 5;

function SetRow({ set }: { set: SetProgress }): JSX.Element {
  return (
    <li class={`item ${set.active ? "active" : ""}`}>
      <b>
        {set.name} <span class="dim">{`${set.worn}/${set.items.length}`}</span>
      </b>
      <small>{set.description}</small>
      {set.steps.map(({ pieces, description, active }) => (
        <small key={pieces} class="effect">
          <span class={`tag ${active ? "on" : ""}`}>
            {active ? `${pieces} pieces, active` : `${pieces} pieces`}
          </span>{" "}
          {description}
        </small>
      ))}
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
    <Dialog label="Loadout" class="loadout" onClose={onClose}>
      <header class="row spread">
        <h1>Loadout</h1>
        <button class="button primary" onClick={onClose}>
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
                      onClick={firstClick(() => ask(fray.profile.unequip(item.id), setProfile))}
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
              {profile.pending.map((loot, index) => (
                <Item key={index} item={shownLoot(loot, catalog)}>
                  <span class="tag">pending</span>
                </Item>
              ))}
              {bag.map((item) => (
                <Item key={item.id} item={item}>
                  <button
                    class="button small"
                    disabled={item.retired}
                    onClick={firstClick(() => ask(fray.profile.equip(item.id), setProfile))}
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
              {history.map((entry) => (
                <li key={entry.battle} class="row">
                  <b class={entry.won ? "good" : verdictOf(entry) === "Lost" ? "bad" : "dim"}>
                    {verdictOf(entry)}
                  </b>
                  <span class="grow cut">
                    {catalog.encounters.find(({ id }) => id === entry.encounter)?.name ?? entry.encounter}
                  </span>
                  <span class="dim">{`${number(entry.damage)} damage · ${clock(entry.seconds)}`}</span>
                </li>
              ))}
            </ul>
          </section>
        </div>
      )}
    </Dialog>
  );
}
