import type { Battle } from "../battle.ts";
import { Buff } from "../buffs/buff.ts";
import { addBaseHandlers } from "../damage/base-handlers.ts";
import { LiveEffect } from "../effects/live-effect.ts";
import { bring, type BroughtItem } from "../gear/brought.ts";
import { recount } from "../effects/answering.ts";
import { reindexGear } from "../gear/wear.ts";
import { RULES_VERSION } from "../limits.ts";
import { extensionOf } from "../pack/extension.ts";
import { Unit } from "../units/unit.ts";
import { type Snapshot, SNAPSHOT_VERSION, SnapshotError } from "./format.ts";
import { Reader } from "./reader.ts";
import { closuresAmong } from "./save.ts";

/** Fills an empty battle from a snapshot. `recreate` makes the closures of the effects that have one. */
export function load(battle: Battle, snapshot: Snapshot, recreate: (effects: LiveEffect[]) => void): void {
  checkFit(battle, snapshot);
  if (snapshot.brought) bringAgain(battle, snapshot.brought);
  const things = read(battle, snapshot);
  const { states, budget } = things[snapshot.things.lastIndexOf("")] as Pick<Battle, "budget"> & {
    states: [];
  };
  Object.assign(battle, { states: new Map(states), budget });

  for (const thing of things) if (thing instanceof Buff) checkEffects(thing);
  for (const thing of things) if (thing instanceof LiveEffect) thing.reindex();
  for (const thing of things) if (thing instanceof Unit) reindex(thing);

  battle.space.terrain.rebuild();

  const closures = closuresAmong(things);
  if (closures.length === 0) return;
  const before = battle.hash();
  recreate(closures);
  if (battle.hash() !== before)
    throw new SnapshotError(
      `making ${snapshot.undeclared.join(" and ")} again changed the battle; give it \`hooks\``,
    );
}

function checkFit({ pack }: Battle, snapshot: Snapshot): void {
  const { version, rules, stats } = snapshot;
  if (version !== SNAPSHOT_VERSION)
    throw new SnapshotError(
      `the snapshot has format ${version}, and this Fray reads format ${SNAPSHOT_VERSION}`,
    );
  if (rules !== RULES_VERSION)
    throw new SnapshotError(
      `the snapshot was taken under version ${rules} of the rules, and this Fray has version ${RULES_VERSION}`,
    );
  if (String(stats) !== String([...pack.stats.ids()]))
    throw new SnapshotError("the pack declares other stats than it did in the snapshot");
}

function bringAgain(battle: Battle, items: readonly BroughtItem[]): void {
  const extension = extensionOf(battle.pack);
  for (const brought of items) {
    const { item, problems } = bring(extension, brought);
    if (!item)
      throw new SnapshotError(`the item ${brought.id} does not fit the pack: ${problems[0]!.message}`);
  }
  battle.extend(extension);
}

function read(battle: Battle, snapshot: Snapshot): unknown[] {
  try {
    const reader = new Reader(battle, snapshot);
    reader.readAll();
    return reader.things;
  } catch (cause) {
    if (cause instanceof SnapshotError) throw cause;
    throw new SnapshotError(`the snapshot is damaged: ${cause}`, { cause });
  }
}

function checkEffects({ config, effects, state, layers }: Buff): void {
  if (state !== "active") return;
  if (effects.length !== config.effects.length)
    throw new SnapshotError(`${config.place} has other effects than it had in the snapshot`);
  if ([...config.vars.keys()].some((name) => !layers[0]!.vars?.has(name)))
    throw new SnapshotError(`${config.place} has other vars than it had in the snapshot`);
}

function reindex(unit: Unit): void {
  addBaseHandlers(unit);
  for (const buff of unit.buffs) unit.index(buff);
  reindexGear(unit);
  recount(unit);
  unit.stats.reindex(unit.form.bases);
  unit.action.defence.adopt(unit.action.clip);
  unit.mind.reindex();
  unit.battle.space.reindex(unit);
}
