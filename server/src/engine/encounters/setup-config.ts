// What a battle may be given beside its seed: vars, and players with characters of their own.
import { z } from "zod";
import { PLAYER_ID } from "../../../../shared/player-id.ts";
import { bring } from "../gear/brought.ts";
import type { ItemConfig } from "../gear/config.ts";
import { custom, keyedBy, word } from "../pack/custom-field.ts";
import type { LinkedBeside } from "../pack/extension.ts";
import type { Linker, Path } from "../pack/linker.ts";
import type { PackData } from "../pack/pack.ts";
import { LIMITS } from "../limits.ts";
import { unknownName } from "../support/names.ts";
import type { EncounterConfig } from "./config.ts";

export const amount = z.number().min(-1e9).max(1e9);

/** Undefined if the data names none, which is reported elsewhere. */
function encounterOf({ pack, data }: Linker): EncounterConfig | undefined {
  return pack.encounters.get(String(data.encounter));
}

function writtenAt({ data }: Linker, path: Path): unknown {
  return path.reduce<unknown>((value, key) => (value as PackData)[key], data);
}

/**
 * What was written before the entry that is `up` levels above this place, in the same list. Checks that read these
 * hold whatever else is wrong, so that all mistakes are reported at once.
 */
function earlier(link: Linker, up = 0): PackData[] {
  const entry = link.path.slice(0, link.path.length - up);
  const list = writtenAt(link, entry.slice(0, -1));
  return Array.isArray(list) ? list.slice(0, entry.at(-1) as number) : [];
}

const playerId = custom(z.string().regex(PLAYER_ID, "must be 1 to 128 printable characters"), (id, link) => {
  const before = earlier(link, 1);
  const encounter = encounterOf(link);
  if (id === "." || id === "..") link.error(`cannot be "${id}", since no URL could name that player`);
  else if (before.some((other) => other?.id === id)) link.error(`"${id}" is in the list twice`);
  else if (encounter && before.length >= encounter.seats.length)
    link.error(`there is no seat left for "${id}": ${encounter.id} has ${encounter.seats.length}`);
  return id;
});

const team = custom(z.int().min(1).max(255), (side, link) => {
  const teams = encounterOf(link)?.seats.map((seat) => seat.team);
  if (!teams) return side;
  const seats = teams.filter((other) => other === side).length;
  if (seats === 0) link.error(`team ${side} has no seats; expected one of ${[...new Set(teams)].join(", ")}`);
  else if (earlier(link, 1).filter((other) => other?.team === side).length >= seats)
    link.error(`there is no seat left on team ${side}, which has ${seats}`);
  return side;
});

const playedClass = custom(word(), (id, link) => {
  const encounter = encounterOf(link);
  if (!encounter) return link.find("units", id)!;
  const ids = encounter.classes.map((unit) => unit.id);
  if (!ids.includes(id)) link.error(unknownName("class", id, ids));
  return link.pack.units.get(id)!;
});

const stats = custom(keyedBy("stats", amount), (bases, link) => {
  for (const [stat, value] of bases) {
    if (stat && value < stat.min) link.at(stat.id).error(`must be at least ${stat.min}, got ${value}`);
    if (stat && value > stat.max) link.at(stat.id).error(`must be at most ${stat.max}, got ${value}`);
  }
  return bases;
});

const resources = custom(keyedBy("resources", amount.min(0)), (pools, link) => {
  for (const [resource, value] of pools) {
    const most = resource?.max.constant ?? Infinity;
    if (value > most) link.at(resource.id).error(`must be at most ${most}, got ${value}`);
  }
  return pools;
});

const skill = custom(word(), (id, link) => {
  if (earlier(link).map(String).includes(id)) link.error(`"${id}" is in the list twice`);
  return link.find("skills", id)!;
});

const stacks = custom(z.int().min(1).max(LIMITS.stacks), (count, link) => {
  const entry = writtenAt(link, link.path.slice(0, -1)) as PackData;
  const most = link.pack.buffs.get(String(entry.buff))?.maxStacks ?? Infinity;
  if (count > most) link.error(`must be at most ${most}, got ${count}`);
  return count;
});

const buff = z.strictObject({
  buff: custom(word(), (id, link) => {
    if (earlier(link, 1).some((other) => String(other?.buff) === id))
      link.error(`"${id}" is in the list twice; give it \`stacks\` instead`);
    return link.find("buffs", id)!;
  }).describe("One of the pack's buffs."),
  level: amount.default(1).describe("Its `level`."),
  stacks: stacks.prefault(1).describe("Its stacks, up to its `maxStacks`."),
});

const writtenItem = z.strictObject({
  item: word().optional().describe("One of the pack's items. For a whole item, what it is called."),
  quality: z.number().positive().max(1000).default(1).describe("Multiplies its stats."),
  slot: word().optional().describe("Where a whole item is worn; by default where the pack's `item` is."),
  name: word().optional().describe("A whole item's name."),
  stats: z.record(z.string(), amount).optional().describe("A whole item's stats."),
  effects: z.array(z.unknown()).max(16).optional().describe("A whole item's effects, as a pack has them."),
});

function linkItem(written: z.output<typeof writtenItem>, link: Linker): ItemConfig | undefined {
  const { item: id, quality: _quality, ...whole } = written;
  const slotOf = (item: PackData | undefined): unknown =>
    item?.slot?.toString() ?? link.pack.items.get(String(item?.item))?.slot;
  const slot = slotOf(written);
  if (slot !== undefined && earlier(link).some((other) => slotOf(other) === slot))
    link.error(`an earlier item is worn in the slot "${slot}" too`);
  if (id !== undefined && Object.values(whole).every((value) => value === undefined))
    return link.at("item").find("items", id);
  if (slot === undefined)
    return void link.error('give "item", one of the pack\'s, or a whole item with a "slot"');

  const { item, problems } = bring(link.pack, { id: id ?? String(slot), definition: { ...whole, slot } });
  for (const { severity, path, message } of problems)
    link.at(...path)[severity === "error" ? "error" : "warn"](message);
  return item;
}

const item = custom(writtenItem, (written, link) => ({
  item: linkItem(written, link)!,
  quality: written.quality,
}));

export const entrantSchema = z.strictObject({
  id: playerId.describe("The studio's id for the player."),
  name: z.string().max(200).optional().describe("Shown to other players."),
  team: team.optional().describe("By default the team with the fewest players."),
  class: playedClass.optional().describe("One of the encounter's `classes`; by default the seat's."),
  stats: stats.prefault({}).describe("Base stats, in place of the class's."),
  skills: z
    .array(skill)
    .max(32)
    .optional()
    .describe("The skills that they may cast, in place of the class's."),
  buffs: z.array(buff).max(64).default([]).describe("As if the class had these too."),
  items: z.array(item).max(32).default([]).describe("What they wear: the pack's items, or whole ones."),
  resources: resources
    .prefault({})
    .describe("What they start with, whether or not the class has the resource."),
});

/** A player, and the character that they bring, as plain JSON. */
export type EntrantInput = z.input<typeof entrantSchema>;
export type Entrant = z.output<typeof entrantSchema>;

const vars = custom(z.record(z.string(), amount), (values, link) => {
  const known = encounterOf(link)?.vars;
  for (const name of Object.keys(values))
    if (known && !known.has(name)) link.at(name).error(unknownName("var", name, known.keys()));
  return values;
});

export const setupSchema = z.strictObject({
  vars: vars.prefault({}).describe("First values for the encounter's `vars`."),
  players: z.array(entrantSchema).max(LIMITS.seats).default([]).describe("Trees play the other seats."),
});

export type Setup = z.input<typeof setupSchema>;
export type LinkedSetup = LinkedBeside<z.output<typeof setupSchema>>;
