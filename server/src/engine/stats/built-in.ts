/** The stats that every pack has, in the order of their indexes. */
export const BUILT_IN_STATS = {
  maxHp: { default: 1000, min: 1 },
  maxMana: { default: 0, min: 0 },
  attack: {},
  defense: {},
  resistance: {},
  speed: { default: 5, min: 0 },
  critChance: {},
  critMultiplier: { default: 2 },
  tenacity: {},
  cooldownReduction: { max: 1 },
  threatMultiplier: { default: 1, min: 0 },
} as const;

/** Those in which 1 is 100%. */
export const SHARES: readonly string[] = ["critChance", "tenacity", "cooldownReduction"];

/** Their indexes, for `unit.stat(STAT.speed)`. */
export const STAT = Object.fromEntries(
  Object.keys(BUILT_IN_STATS).map((id, index) => [id, index]),
) as Readonly<Record<keyof typeof BUILT_IN_STATS, number>>;
