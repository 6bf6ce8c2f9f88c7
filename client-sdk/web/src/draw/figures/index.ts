import { dragon } from "./dragon.ts";
import { archer, cleric, dummy, goblin, guardian, knight, mage, rogue } from "./people.ts";
import type { Figure } from "./stance.ts";

const FIGURES: readonly [RegExp, Figure][] = [
  [/dragon|drake|wyrm/i, dragon],
  [/goblin|orc\b|imp\b/i, goblin],
  [/dummy/i, dummy],
  [/knight|warrior|paladin|fighter|soldier/i, knight],
  [/mage|wizard|sorcer|witch|caster/i, mage],
  [/cleric|priest|healer/i, cleric],
  [/rogue|assassin|thief|ninja/i, rogue],
  [/archer|ranger|hunter/i, archer],
];

/** The figure named by the first of a template's tags or its id that names one. */
export function figureFor(words: readonly string[]): Figure {
  for (const word of words) {
    const found = FIGURES.find(([pattern]) => pattern.test(word));
    if (found) return found[1];
  }
  return guardian;
}
