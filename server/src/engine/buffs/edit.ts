import { roundDown } from "../../../../shared/formula/index.ts";
import type { Origin } from "../context.ts";
import type { Unit } from "../units/unit.ts";
import { newLayer, stackCap } from "./apply.ts";
import type { Buff } from "./buff.ts";
import { changed, expire, removeBuff, updateEffects } from "./lifecycle.ts";

/** Adds stacks and ticks to a running instance, or takes them off, without a refresh. */
export function adjustBuff(buff: Buff, { stacks = 0, ticks = 0 }: { stacks?: number; ticks?: number }): void {
  if (buff.state !== "active") return;
  const stacksBefore = buff.stacks;
  const most = Math.max(stacksBefore, stackCap(buff));
  buff.stacks = Math.max(
    0,
    Math.min(most, stacksBefore + (Math.sign(stacks) * roundDown(Math.abs(stacks)) || 0)),
  );
  if (buff.stacks === 0) return removeBuff(buff, "depleted");
  if (buff.stacks === stacksBefore && !ticks) return;

  if (buff.config.refresh === "independent") {
    while (buff.layers.length < buff.stacks) buff.layers.push(newLayer(buff.context, buff.endsAt));
    buff.layers = buff.layers.slice(-buff.stacks);
  }
  const { tick } = buff.owner.battle;
  for (const layer of buff.layers) layer.endsAt = Math.max(tick, layer.endsAt + (ticks || 0));
  changed(buff, stacksBefore);
  // A buff in its last tick still gets its pulse, unless it is its time that was cut.
  if (ticks < 0) expire(buff);
}

/** Changes one of an instance's vars: that of its newest stack, under `independent`. */
export function changeVar(buff: Buff, name: string, change: (value: number) => number): void {
  const vars = buff.layers.at(-1)!.vars!;
  const value = change(vars.get(name)!);
  if (!Number.isFinite(value)) return;
  vars.set(name, value);
  updateEffects(buff);
  buff.owner.battle.watchers.wake(buff.owner.watchers.items);
}

/** Removes up to `count` buffs that have any of `tags`, newest first, and says how many went. */
export function dispel(unit: Unit, tags?: readonly string[], count = Infinity): number {
  const found = unit.buffs.filter(
    ({ config }) => config.dispellable && (!tags || config.tags.some((tag) => tags.includes(tag))),
  );
  const taken = found.reverse().slice(0, Math.max(0, roundDown(count)));
  for (const buff of taken) removeBuff(buff, "dispelled");
  return taken.length;
}

/** Gives a running instance another source and level, without a refresh. */
export function handOver(buff: Buff, source: Unit | null, origin: Origin | null, level: number): void {
  buff.credit(source, origin);
  buff.level = level;
  changed(buff, buff.stacks);
}
