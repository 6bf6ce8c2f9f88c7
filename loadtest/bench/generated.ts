// Inputs of any size for the commands. Each is the same on every run.
import Papa from "papaparse";
import { runLine } from "../../server/src/console/index.ts";
import type { LoadedPack } from "../../server/src/content/index.ts";
import { Battle, Random } from "../../server/src/engine/index.ts";
import { encodeReplay, Recorder } from "../../server/src/replay/index.ts";

/** Buffs of two effects each, of five kinds, with numbers that seldom repeat. Fields are as a designer types them. */
function buffs(count: number): Record<string, string>[] {
  const random = new Random(1, "buffs");
  const upTo = (most: number): number => 1 + Math.floor(random.next() * most);
  const effects = [
    () => `{ type: stat, stat: attack, add: ${upTo(5000)} }`,
    () => `{ type: shield, amount: ${upTo(5000)} + ${upTo(9)} * source.attack }`,
    () => `{ type: periodic, every: ${upTo(4)}s, do: [{ type: damage, amount: ${upTo(5000)} * stacks }] }`,
    () => `{ type: damageTaken, school: magic, multiply: ${upTo(99)}% }`,
    () => `{ type: aura, buff: made${upTo(count) - 1}, radius: ${upTo(20)} }`,
  ];
  return Array.from({ length: count }, (_, index) => ({
    id: `made${index}`,
    name: `Buff number ${index}`,
    duration: `${upTo(60)}s`,
    maxStacks: String(upTo(5)),
    effects: `[${effects[upTo(4) - 1]!()}, ${effects[upTo(5) - 1]!()}]`,
  }));
}

export function buffsYaml(count: number): string {
  const definitions = buffs(count).map(({ id, ...fields }) =>
    [`  ${id}:`, ...Object.entries(fields).map(([name, value]) => `    ${name}: ${value}`)].join("\n"),
  );
  return `buffs:\n${definitions.join("\n")}\n`;
}

export function buffsCsv(count: number): string {
  return Papa.unparse(buffs(count));
}

/** Each plays six seconds of a poison of its own level. */
export function scenariosYaml(count: number): string {
  const scenarios = Array.from(
    { length: count },
    (_, index) => `
  level ${index + 1} hurts: |
    spawn dummy maxHp=100000
    buff dummy poison level=${index + 1}
    wait 6s
    expect dummy.hp == ${100_000 - 3 * (index + 1)}`,
  );
  return `buffs:
  poison: { duration: 6s, effects: [{ type: periodic, every: 2s, do: [{ type: damage, amount: level }] }] }
scenarios:${scenarios.join("")}\n`;
}

/** The benchmark's endless raid, with four players who each send 10 inputs a second, and goblins up to `units`. */
export function recordRaid(loaded: LoadedPack, units: number, minutes: number): Uint8Array {
  const battle = new Battle(loaded.pack, { seed: 1, encounter: "benchmark", console: runLine });
  const recorder = new Recorder({ id: "seek", loaded, seed: 1, battle });
  const random = new Random(1, "players");
  const players = ["ann", "bob", "cat", "dan"];
  for (const player of players) recorder.apply({ type: "takeSeat", player, name: player });
  for (let at = battle.units.length; at < units; at++) {
    const line = `spawn extra${at} drill-goblin team=${1 + (at % 2)} x=${(at % 30) - 15} y=${Math.floor(at / 30) - 8}`;
    recorder.apply({ type: "console", line });
  }
  const ticks = minutes * 60 * loaded.pack.settings.tickRate;
  const axis = (): number => (random.chance(0.5) ? 1 : -1);
  while (battle.tick < ticks && !battle.outcome) {
    for (const player of battle.tick % 3 === 0 ? players : [])
      recorder.apply({ type: "input", player, x: axis(), y: axis(), presses: 1, held: 0, lag: 0 });
    recorder.step();
  }
  const result = recorder.finish();
  return encodeReplay({
    header: recorder.header,
    result,
    pack: loaded.data,
    journal: recorder.takeJournal().bytes,
  });
}
