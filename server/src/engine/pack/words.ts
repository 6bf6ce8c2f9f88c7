import { regionNames } from "../../../../shared/motion/index.ts";
import { REMOVAL_REASONS } from "../../../../shared/codes.ts";
import { FormulaError } from "../../../../shared/formula/index.ts";
import type { Clip } from "../graphs/config.ts";
import { unknownName } from "../support/names.ts";
import type { Linker } from "./linker.ts";
import type { Pack } from "./pack.ts";

const tagsOf = (configs: readonly { tags: readonly string[] }[]): string[] =>
  configs.flatMap(({ tags }) => tags);
const clipsOf = (pack: Pack): Clip[] => pack.graphs.list.flatMap(({ clips }) => clips);
const clipIds = (pack: Pack): string[] => clipsOf(pack).map(({ id }) => id);

/** Each kind of text that a pack matches as it runs, and all that it can be. */
const KINDS = {
  "buff tag": (pack) => tagsOf(pack.buffs.list),
  "buff or unit tag": (pack) => tagsOf([...pack.buffs.list, ...pack.units.list]),
  "event tag": (pack) =>
    tagsOf([...pack.buffs.list, ...pack.skills.list, ...clipsOf(pack).flatMap(({ hit }) => hit ?? [])]),
  clip: clipIds,
  "clip or clip tag": (pack) => [...clipIds(pack), ...tagsOf(clipsOf(pack))],
  "pose part": (pack) =>
    pack.poses.list.flatMap(({ conditions }) => conditions.flatMap(({ part }) => part ?? [])),
  pose: (pack) => pack.poses.list.flatMap(({ conditions }) => conditions.map(({ id }) => id)),
  "skill, clip or item": (pack) => [
    ...pack.skills.ids(),
    ...clipIds(pack),
    ...pack.items.ids(),
    ...pack.sets.ids(),
  ],
  buff: (pack) => pack.buffs.ids(),
  unit: (pack) => pack.units.ids(),
  school: (pack) => pack.schools.ids(),
  reason: () => REMOVAL_REASONS,
  "area tag": () => [],
  "area var": () => [],
  "blackboard key": () => [],
  "tree node": (pack) => pack.trees.list.flatMap(({ named }) => [...named.keys()]),
  "battle var": (pack) => pack.encounters.list.flatMap(({ vars }) => [...vars.keys()]),
  "team var": (pack) => pack.encounters.list.flatMap(({ teamVars }) => [...teamVars.keys()]),
  spot: (pack) => pack.arenas.list.flatMap(({ spots }) => Object.keys(spots)),
  path: (pack) => pack.arenas.list.flatMap(({ paths }) => Object.keys(paths)),
  region: (pack) => pack.arenas.list.flatMap((arena) => [...regionNames(arena)]),
  wall: (pack) => pack.arenas.list.flatMap(({ doors }) => [...doors.keys()]),
} satisfies Record<string, (pack: Pack) => Iterable<string>>;

export type WordKind = keyof typeof KINDS;

/** Each suggestion looks through all the words of its kind, so a flood of warnings goes without. */
const MOST_SUGGESTIONS = 200;

/** The words of one pack. */
class Words {
  /** Those that no config shows, such as the tags of a damage step. */
  readonly declared: [WordKind, string][] = [];
  misses = 0;
  private readonly known = new Map<WordKind, Set<string>>();

  of(kind: WordKind, pack: Pack): ReadonlySet<string> {
    let words = this.known.get(kind);
    if (!words) {
      this.known.set(kind, (words = new Set(KINDS[kind](pack))));
      for (const [other, word] of this.declared) if (other === kind) words.add(word);
    }
    return words;
  }
}

const byPack = new WeakMap<Pack, Words>();

function wordsOf(pack: Pack): Words {
  if (!byPack.has(pack)) byPack.set(pack, new Words());
  return byPack.get(pack)!;
}

/** Lets an extension of a pack know the words that the pack has declared. */
export function inheritWords(extension: Pack, pack: Pack): void {
  for (const declared of wordsOf(pack).declared) wordsOf(extension).declared.push(declared);
}

export function declareWord(kind: WordKind, word: string, link: Linker): void {
  wordsOf(link.pack).declared.push([kind, word]);
}

/** Warns of a tag or a name that nothing in the pack has, and that would silently never match. */
export function expectWord(kind: WordKind, word: unknown, link: Linker): void {
  // Empty text is what a formula reads where there is none.
  if (typeof word !== "string" || word === "") return;
  link.afterAll(() => {
    // A broken definition may be the one that has it.
    if (link.errors > 0) return;
    const words = wordsOf(link.pack);
    const known = words.of(kind, link.pack);
    if (known.has(word)) return;
    link.warn(
      `this never matches: ${unknownName(kind, word, words.misses++ < MOST_SUGGESTIONS ? known : [])}`,
      "undefinedName",
    );
  });
}

/** Makes it an error if nothing in the pack has this name. `others` are offered as suggestions too. */
export function requireWord(
  kind: WordKind,
  word: string | undefined,
  link: Linker,
  others: string[] = [],
): void {
  if (word === undefined) return;
  const mistake = (): string | undefined => {
    const known = wordsOf(link.pack).of(kind, link.pack);
    return known.has(word) ? undefined : unknownName(kind, word, [...known, ...others]);
  };
  // A frozen pack is a finished one, about which the console is asking.
  if (Object.isFrozen(link.pack)) {
    const message = mistake();
    if (message) throw new FormulaError(message);
    return;
  }
  // Trees are built in the first round after linking, so this waits for the second.
  link.afterAll(() =>
    link.afterAll(() => {
      const message = mistake();
      if (message) link.error(message, "undefinedName");
    }),
  );
}
