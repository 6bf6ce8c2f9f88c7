import type { Battle } from "../battle.ts";
import { OrderedList, type Ordered } from "../support/ordered-list.ts";
import { isRelated, type Relation } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { applyBuff, findInstance } from "./apply.ts";
import type { Buff } from "./buff.ts";
import type { BuffConfig } from "./config.ts";
import { changed, removeBuff } from "./lifecycle.ts";

export interface AuraProvider extends Ordered {
  readonly buff: Buff;
  readonly child: BuffConfig;
  readonly affects: Relation;
  radius(): number;
}

/** Keeps each aura's child on the units in its range. */
export class Auras {
  readonly providers = new OrderedList<AuraProvider>();
  /** Each child instance, and the last tick in which a provider reached it. */
  private readonly children = new Map<Buff, { reachedAt: number }>();
  private readonly battle: Battle;

  constructor(battle: Battle) {
    this.battle = battle;
  }

  /** Lets go of an instance that has been applied in another way too; false if it is no aura's child. */
  release(buff: Buff): boolean {
    return this.children.delete(buff);
  }

  /** The last phase of a tick. */
  update(): void {
    const { battle, children } = this;
    let reached = 0;
    for (const provider of this.providers.items) {
      // Children stay as they are until a tick can look at them all.
      if (battle.budget.spent) return;
      const { owner, config } = provider.buff;
      battle.budget.place = config.place;
      const radius = provider.listed && owner.alive ? provider.radius() : NaN;
      if (!(radius >= 0)) continue;
      for (const unit of battle.space.near(owner.body.x, owner.body.y, radius)) {
        if (unit.alive && isRelated(owner, unit, provider.affects) && this.reach(unit, provider)) reached++;
      }
    }
    battle.budget.place = null;
    if (reached === children.size) return;
    for (const [child, { reachedAt }] of children) {
      if (reachedAt === battle.tick) continue;
      children.delete(child);
      removeBuff(child, "outOfRange");
      battle.settle();
    }
  }

  /** Says whether this provider is the first, and so the oldest, to reach the unit's child in this tick. */
  private reach(unit: Unit, { buff: parent, child: config }: AuraProvider): boolean {
    const { battle, children } = this;
    for (const child of unit.instancesOf(config)) {
      const mark = children.get(child);
      if (!mark) continue;
      if (mark.reachedAt === battle.tick) return false;
      mark.reachedAt = battle.tick;
      if (child.source !== parent.owner || child.level !== parent.level) {
        child.credit(parent.owner, parent.origin);
        child.level = parent.level;
        changed(child, child.stacks);
      }
      return true;
    }
    const { owner: source, origin, level } = parent;
    const cast = findInstance(unit, config, source);
    if (cast && cast.level >= level) return false;
    const code = applyBuff(unit, config, { source, origin, level, duration: Infinity });
    const added = code === "ok" ? findInstance(unit, config, source) : undefined;
    if (added) children.set(added, { reachedAt: battle.tick });
    battle.settle();
    return added !== undefined;
  }
}
