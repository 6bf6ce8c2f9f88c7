import type { UnitInfo } from "../../../../src/index.ts";
import { bat, beast, ghost, skeleton, slime, spider } from "./creatures.ts";
import { dragon } from "./dragon.ts";
import { archer, cleric, dummy, goblin, guardian, knight, mage, rogue } from "./people.ts";
import type { Figure } from "./stance.ts";
import { banner, barrel, bush, chest, crate, crystal, lever, rock, tower } from "./things.ts";

const FIGURES: readonly [RegExp, Figure][] = [
  [/dragon|drake|wyrm/i, dragon],
  [/goblin|orc\b|imp\b|ogre|troll/i, goblin],
  [/dummy/i, dummy],
  [/knight|warrior|paladin|fighter|soldier/i, knight],
  [/mage|wizard|sorcer|\bwitch|caster|\blich\b/i, mage],
  [/cleric|priest|healer/i, cleric],
  [/rogue|assassin|thief|ninja/i, rogue],
  [/archer|ranger|hunter/i, archer],
  [/slime|ooze|blob|bloat/i, slime],
  [/\bbat\b|\bbird/i, bat],
  [/beast|wolf|hound|\bboar\b|\brat\b/i, beast],
  [/spider|beetle|scarab/i, spider],
  [/ghost|wraith|spirit|wisp/i, ghost],
  [/skeleton|zombie|ghoul/i, skeleton],
  [/tower|turret|totem/i, tower],
  [/crate|\bbox\b/i, crate],
  [/barrel|keg/i, barrel],
  [/chest/i, chest],
  [/\brock\b|boulder/i, rock],
  [/bush|hedge/i, bush],
  [/banner|flag/i, banner],
  [/lever|switch/i, lever],
  [/crystal|shrine|altar/i, crystal],
];

/** A prop that names no figure looks like what it does. */
function propFigure({ prop, blocks }: UnitInfo): Figure {
  if (prop === "breakable") return crate;
  if (blocks.includes("feet") || blocks.includes("shots")) return rock;
  return blocks.includes("sight") ? bush : crystal;
}

function choose(info: UnitInfo): Figure {
  for (const word of [...info.tags, info.id]) {
    const spaced = word.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ");
    const found = FIGURES.find(([pattern]) => pattern.test(spaced));
    if (found) return found[1];
  }
  return info.prop ? propFigure(info) : guardian;
}

const chosen = new WeakMap<UnitInfo, Figure>();

/** The figure named by the first of a template's tags or its id that names one. */
export function figureOf(info: UnitInfo): Figure {
  if (!chosen.has(info)) chosen.set(info, choose(info));
  return chosen.get(info)!;
}
