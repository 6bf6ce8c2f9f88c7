import type { Battle } from "../battle.ts";
import { LiveEffect } from "../effects/live-effect.ts";
import { RULES_VERSION } from "../limits.ts";
import { hashOf, type Snapshot, SNAPSHOT_VERSION } from "./format.ts";
import { Writer } from "./writer.ts";

export function save(battle: Battle): Snapshot {
  // A state is made when it is first read, so one that is still as it was made must not count.
  const states = [...battle.states].sort(([a], [b]) => (a < b ? -1 : 1));
  const touched = states.filter(([, { value, fresh }]) => digestOf(battle, value) !== fresh);
  const writer = new Writer(battle);
  writer.meet(battle);
  writer.append(touched.map(([name, { value }]) => [name, value]));
  const hashed = writer.tape.length;
  writer.append({ states, budget: battle.budget });
  return {
    version: SNAPSHOT_VERSION,
    rules: RULES_VERSION,
    tick: battle.tick,
    stats: [...battle.pack.stats.ids()],
    ...(battle.extended.brought && { brought: battle.extended.brought }),
    undeclared: [
      ...new Set(closuresAmong(writer.met).map(({ config }) => `the effect "${config.type.type}"`)),
      ...[...writer.lost].map((what) => `${what} in a plug-in's state`),
    ],
    fields: writer.fields,
    things: writer.things,
    tape: writer.tape.toString(),
    hashed,
  };
}

/** The effects that were made by `create` and are still on their buffs, oldest first. */
export function closuresAmong(things: readonly unknown[]): LiveEffect[] {
  return things
    .filter((thing) => thing instanceof LiveEffect)
    .filter(({ config, buff }) => config.create && buff.state === "active")
    .sort((a, b) => a.age - b.age);
}

/** A digest of one value, in which units and the like count by their ids. */
export function digestOf(battle: Battle, value: unknown): string {
  const writer = new Writer(battle);
  const { tape } = writer;
  writer.write(value, true);
  for (const thing of writer.met) tape.number((thing as { id?: number }).id ?? 0);
  return hashOf({ tape: tape.toString(), hashed: tape.length });
}
