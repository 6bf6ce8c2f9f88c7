import type { Battle, Hit, Observer } from "../engine/index.ts";
import { formatNumber, formatTicks } from "./format.ts";

function describe(hit: Hit): string {
  const { source, target, amount, absorbed } = hit;
  const by = hit.buff?.config.gear === false ? hit.buff.config.id : hit.origin?.id;
  const from = `${source ? ` from ${source.name}` : ""}${by ? ` (${by})` : ""}`;
  if (hit.outcome !== "landed") return `${target.name}: ${hit.outcome}${from}`;
  const what =
    hit.kind === "heal"
      ? `heals ${amount}`
      : `takes ${amount} ${hit.crit ? "critical " : ""}${hit.school?.id}`;
  return `${target.name} ${what}${from}${absorbed > 0 ? `, ${formatNumber(absorbed)} absorbed` : ""}; hp ${target.hp}`;
}

/** Tells what happens in a battle, a line at a time. */
export function narrator(battle: Battle, write: (line: string) => void): Observer {
  const say = (text: string): void => write(`${formatTicks(battle.tick, battle).padStart(7)}  ${text}`);
  return {
    spawned: (unit) => say(`${unit.name} appears`),
    despawned: (unit) => say(`${unit.name} leaves`),
    cast: (unit, skill, target) => say(`${unit.name} casts ${skill.id}${target ? ` at ${target.name}` : ""}`),
    hit: (hit) => say(describe(hit)),
    buffChanged({ owner, config, stacks, reason }, change) {
      if (config.gear) return;
      const detail = change === "removed" ? ` (${reason})` : stacks > 1 ? `, ${stacks} stacks` : "";
      say(`${owner.name}: ${config.id} ${change}${detail}`);
    },
    died: (unit, killer) => say(`${unit.name} dies${killer ? `, killed by ${killer.name}` : ""}`),
    announced: ({ word, numbers = [], unit }) =>
      say([unit ? `${unit.name}:` : "announced:", word, ...numbers].join(" ")),
    problem: ({ place, message }) => say(`problem in ${place}: ${message}`),
    ended: ({ winner, reason }) =>
      say(`the battle ends (${reason})${winner === null ? "" : `: team ${winner} wins`}`),
  };
}
