import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Catalog, FrayClient, HistoryEntry, OwnedItem } from "../../../src/index.ts";
import { Dialog } from "../ui/dialog.tsx";
import { clock, number } from "../ui/words.ts";
import { Item, shownLoot } from "./item.tsx";
import { headline } from "./result.tsx";

/** The battle that this tab shows, kept so that a reload can still tell how it ended. */
const SHOWN_KEY = "fray.shown";

export function noteShown(battle: string | undefined): void {
  if (battle) sessionStorage.setItem(SHOWN_KEY, battle);
  else sessionStorage.removeItem(SHOWN_KEY);
}

export async function lastShown(fray: FrayClient): Promise<HistoryEntry | null> {
  const battle = sessionStorage.getItem(SHOWN_KEY);
  return battle ? (await fray.profile.battle(battle)).data : null;
}

interface RecapProps {
  fray: FrayClient;
  catalog: Catalog;
  entry: HistoryEntry;
  onClose(): void;
}

/** The result of a battle whose room this page is no longer in, from the player's history. */
export function Recap({ fray, catalog, entry, onClose }: RecapProps): JSX.Element {
  const { encounter, won, seconds, damage, healing, loot } = entry;
  const [owned, setOwned] = useState<OwnedItem[]>([]);
  useEffect(() => {
    fray.profile.get().then(
      ({ data }) => setOwned(data?.inventory ?? []),
      () => setOwned([]),
    );
  }, [fray]);
  return (
    <Dialog label="Result" class={`result ${won ? "won" : ""}`} onClose={onClose}>
      <h1>{headline(entry)}</h1>
      <p class="dim">
        {catalog.encounters.find(({ id }) => id === encounter)?.name ?? encounter} · {clock(seconds)}
      </p>
      <p>
        You dealt {number(damage)} damage{healing > 0 && ` and healed ${number(healing)}`}.
      </p>
      {loot.length > 0 && (
        <>
          <h2>Loot, added to your bag</h2>
          <ul aria-label="Loot">
            {loot.map((each, index) => (
              <Item key={index} item={shownLoot(each, catalog, owned)} />
            ))}
          </ul>
        </>
      )}
      <div class="row actions">
        <button class="button primary" onClick={onClose}>
          Menu
        </button>
      </div>
    </Dialog>
  );
}
