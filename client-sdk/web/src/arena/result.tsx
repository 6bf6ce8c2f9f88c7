import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { BattleClient, FrayClient, Outcome, OwnedItem } from "../../../src/index.ts";
import { clock } from "../ui/words.ts";
import { Item } from "./item.tsx";

interface ResultProps {
  fray: FrayClient;
  battle: BattleClient;
  outcome: Outcome;
  children: ComponentChildren;
  onLeave(again: boolean): void;
}

function headline({ won, winner, reason }: Outcome): string {
  if (reason === "runaway") return "Stopped by the server";
  if (winner === null)
    return reason === "timeout" ? "Time is up" : reason === "ended" ? "Called off" : "Draw";
  if (won === null) return `Team ${winner} wins`;
  return won ? "Victory" : "Defeat";
}

export function Result({ fray, battle, outcome, children, onLeave }: ResultProps): JSX.Element {
  const { loot, catalog } = battle;
  const [owned, setOwned] = useState<OwnedItem[]>([]);
  const granted = loot !== null && !loot.pending && loot.items.length > 0;
  useEffect(() => {
    // Only the profile knows an item's tier and stats; without it the name and the roll still show.
    if (granted)
      fray.profile.get().then(
        ({ data }) => setOwned(data?.inventory ?? []),
        () => setOwned([]),
      );
  }, [fray, granted]);

  return (
    <div class="curtain" style={{ animationDelay: "0.9s" }}>
      <section class={`panel result ${outcome.won === false ? "" : "won"}`} role="dialog" aria-label="Result">
        <h1>{headline(outcome)}</h1>
        <p class="dim">
          {battle.encounter?.name} · {clock(battle.time)}
        </p>
        {outcome.cause && <p class="dim">{outcome.cause}</p>}
        {children}
        {loot && loot.items.length > 0 && (
          <>
            <h2>{loot.pending ? "Loot, pending" : "Loot, added to your bag"}</h2>
            <ul aria-label="Loot">
              {loot.items.map(({ item, quality }, index) => {
                const known = owned.find((each) => each.item === item && each.quality === quality);
                const entry = catalog.items.find(({ id }) => id === item) ?? { name: item, icon: "" };
                return <Item key={index} item={known ?? { ...entry, quality }} />;
              })}
            </ul>
          </>
        )}
        <div class="row actions">
          {outcome.won !== null && (
            <button class="button primary" onClick={() => onLeave(true)}>
              Fight again
            </button>
          )}
          <button class="button" onClick={() => onLeave(false)}>
            Menu
          </button>
        </div>
      </section>
    </div>
  );
}
