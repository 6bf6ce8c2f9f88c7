import type { OwnedItem, Profile, SetProgress } from "../../../shared/profile.ts";
import { activeSets, itemStats, type Pack, tierOf } from "../engine/index.ts";
import type { StoredItem, StoredProfile } from "./profiles.ts";

/** The classes of the encounters that players can start. */
export function classesOf(pack: Pack): Profile["classes"] {
  const playable = pack.encounters.list.filter(({ access }) => access !== "staff");
  const classes = new Set(playable.flatMap((encounter) => encounter.classes));
  return Array.from(classes, ({ id, name, icon, description }) => ({ id, name, icon, description }));
}

/** The chosen class, unless it has left the pack. */
export function classOf(profile: StoredProfile, pack: Pack): string | null {
  return classesOf(pack).find(({ id }) => id === profile.class)?.id ?? null;
}

/** What is worn today, oldest first. If a change to the pack has put two items in one slot, the later one is. */
export function wornItems({ items }: StoredProfile, pack: Pack): StoredItem[] {
  const bySlot = new Map<string, StoredItem>();
  for (const item of items.filter(({ worn }) => worn > 0).sort((a, b) => a.worn - b.worn)) {
    const template = pack.items.get(item.item);
    if (template) bySlot.set(template.slot, item);
  }
  return [...bySlot.values()];
}

function viewItem({ id, item, quality }: StoredItem, worn: boolean, pack: Pack): OwnedItem {
  const template = pack.items.get(item);
  return {
    id,
    item,
    quality,
    worn,
    retired: !template,
    name: template?.name ?? item,
    icon: template?.icon ?? "",
    description: template?.description ?? "",
    slot: template?.slot ?? null,
    tier: tierOf(pack, quality),
    stats: template ? itemStats(template, quality) : {},
  };
}

function viewSets({ items }: StoredProfile, worn: StoredItem[], pack: Pack): SetProgress[] {
  const owned = new Set(items.map(({ item }) => item));
  const templates = worn.map(({ item }) => pack.items.get(item)!);
  const reached = new Set(activeSets(pack, templates).flatMap(({ bonuses }) => bonuses));
  return pack.sets.list
    .filter((set) => set.items.some(({ id }) => owned.has(id)))
    .map(({ id, name, description, items: members, bonuses }) => ({
      id,
      name,
      description,
      items: members.map((member) => member.id),
      worn: members.filter((member) => templates.includes(member)).length,
      steps: bonuses.map((bonus) => ({
        pieces: bonus.pieces,
        description: bonus.description,
        active: reached.has(bonus),
      })),
      active: bonuses.some((bonus) => reached.has(bonus)),
    }));
}

/** A stored profile as today's pack makes it. Nothing that is worked out here is ever stored. */
export function viewProfile(profile: StoredProfile, pack: Pack): Omit<Profile, "id" | "pending" | "ratings"> {
  const worn = wornItems(profile, pack);
  return {
    class: classOf(profile, pack),
    classes: classesOf(pack),
    slots: [...new Set(pack.items.list.map(({ slot }) => slot))],
    inventory: profile.items.map((item) => viewItem(item, worn.includes(item), pack)),
    sets: viewSets(profile, worn, pack),
  };
}
