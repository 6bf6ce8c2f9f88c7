import { stringify } from "yaml";
import { type Battle, compileQuery, type Unit } from "../engine/index.ts";
import type { Training } from "./training.ts";

/** `expect` allows an error of 1e-6, so seven places are enough. */
const rounded = (value: number): number => Number(value.toFixed(7));

/** Whether a formula can call the unit by its name. */
function isNameable(battle: Battle, unit: Unit): boolean {
  if (battle.named(unit.name) !== unit || !/^[\p{L}_][\p{L}\p{N}_]*$/u.test(unit.name)) return false;
  try {
    compileQuery(battle, `${unit.name}.hp`, {});
    return true;
  } catch {
    return false;
  }
}

function expectationsOf(unit: Unit): string[] {
  const { name, battle } = unit;
  const changed = battle.pack.stats.list.filter((stat) => unit.stat(stat) !== unit.stats.base(stat.index));
  const stacks = new Map<string, number>();
  for (const { config, stacks: count } of unit.buffs)
    stacks.set(config.id, (stacks.get(config.id) ?? 0) + count);
  return [
    `${name}.hp == ${unit.hp}`,
    ...(unit.mana > 0 ? [`${name}.mana == ${rounded(unit.mana)}`] : []),
    ...(unit.shield > 0 ? [`${name}.shield == ${rounded(unit.shield)}`] : []),
    ...changed.map((stat) => `${name}.${stat.id} == ${rounded(unit.stat(stat))}`),
    ...[...stacks].map(([id, count]) => `stacks(${name}, ${JSON.stringify(id)}) == ${count}`),
  ];
}

/** A pack file with one scenario: what was done on the ground, and then what holds there now. */
export function scenarioFile(training: Training, name: string): string {
  const { battle } = training;
  const lines = training.opening.map(({ line }) => line);
  let tick = 0;
  const waitUntil = (later: number): void => {
    const seconds = (later - tick) / battle.pack.settings.tickRate;
    if (later > tick) lines.push(Number.isInteger(seconds) ? `wait ${seconds}s` : `wait ${later - tick}t`);
    tick = later;
  };
  for (const step of training.steps) {
    waitUntil(Math.min(step.tick, battle.tick));
    lines.push(step.line.trim());
  }
  waitUntil(battle.tick);

  const named = battle.units.filter((unit) => isNameable(battle, unit));
  const templates = new Set(
    battle.units.filter((unit) => !named.includes(unit)).map(({ template }) => template),
  );
  const counts = battle.pack.units.list
    .filter((template) => templates.has(template))
    .map((template) => {
      const living = battle.units.filter((unit) => unit.template === template && unit.alive);
      return `count(${JSON.stringify(template.id)}) == ${living.length}`;
    });
  lines.push(...[...named.flatMap(expectationsOf), ...counts].map((formula) => `expect ${formula}`));
  return stringify(
    { scenarios: { [name]: `${lines.join("\n")}\n` } },
    { blockQuote: "literal", lineWidth: 0 },
  );
}
