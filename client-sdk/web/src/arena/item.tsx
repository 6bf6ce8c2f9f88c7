import type { ComponentChildren, JSX } from "preact";
import type { Catalog, OwnedItem } from "../../../src/index.ts";
import { clamp } from "../draw/paint.ts";
import { iconOf } from "../ui/icons.ts";
import { number, spaced } from "../ui/words.ts";

const TIER_COLORS: Record<string, string> = { low: "#b9b3c2", medium: "#5fb0ff", high: "#d28bff" };

type ShownItem = Pick<OwnedItem, "name" | "icon" | "quality"> & Partial<OwnedItem>;

/** Loot as the player's inventory has it, with its tier and stats; failing that, as the catalog does. */
export function shownLoot(
  loot: Pick<OwnedItem, "item" | "quality">,
  catalog: Catalog,
  owned: readonly OwnedItem[] = [],
): ShownItem {
  const known = owned.find(({ item, quality }) => item === loot.item && quality === loot.quality);
  const entry = catalog.items.find(({ id }) => id === loot.item) ?? { name: loot.item, icon: "" };
  return known ?? { ...entry, quality: loot.quality };
}

export function Item({ item, children }: { item: ShownItem; children?: ComponentChildren }): JSX.Element {
  const stats = Object.entries(item.stats ?? {}).map(
    ([stat, value]) => `${value < 0 ? "" : "+"}${number(value)} ${spaced(stat)}`,
  );
  // A pack's own tiers go from grey-blue to violet with the roll.
  const color =
    TIER_COLORS[item.tier ?? "low"] ??
    `hsl(${200 + clamp(item.quality - 0.6) * 90} ${item.quality * 60}% 72%)`;
  return (
    <li class={`item row ${item.retired ? "retired" : ""}`} style={{ "--tier": color }}>
      <span class="icon">{iconOf(item)}</span>
      <div class="grow">
        <strong>{item.name}</strong>{" "}
        <span class="tag">
          {item.retired ? "retired" : `${item.tier ?? "quality"} ${Math.round(item.quality * 100)}%`}
        </span>
        <small>
          {item.retired
            ? "No longer in the game; kept in case it returns."
            : [item.slot, ...stats].filter(Boolean).join(" · ")}
        </small>
        {item.description && <small class="effect">{item.description}</small>}
      </div>
      {children}
    </li>
  );
}
