import {
  adjustBuff,
  type Application,
  applyBuff,
  type Buff,
  type BuffConfig,
  defineEffect,
  defineState,
  field,
  findInstance,
  handOver,
  isRelated,
  isTangible,
  type Linked,
  noteApplication,
  RELATIONS,
  removeBuff,
  type Unit,
  z,
} from "../../engine/index.ts";
import { AuraRound } from "./aura-round.ts";

const fields = {
  buff: field
    .ref("buffs")
    .describe("The child. It lasts as long as a provider is in range, whatever its `duration`."),
  radius: field.number().describe("Metres, inclusive."),
  affects: z.enum(RELATIONS).default("allies").describe("`allies` includes the owner."),
};

interface Mark {
  /** The last tick in which a provider reached it. */
  reachedAt: number;
  /** A weaker cast that it has taken the place of, and that comes back for what is left of its time. */
  readonly under: (Application & { readonly endsAt: number }) | null;
}

type Children = Map<Buff, Mark>;
const childrenOf = defineState("fray.auras", (): Children => new Map());

export const aura = defineEffect({
  type: "aura",
  description: "Keeps a buff on the units in range, once each. Its source is the oldest provider.",
  fields,
  check: ({ buff }, link) => noteApplication(buff, true, link),
  hooks: () => ({}),
  afterTick(battle, providers) {
    const { budget, tick } = battle;
    const children = childrenOf(battle);
    const rounds = new Map<BuffConfig, AuraRound>();
    let reached = 0;
    for (const { effect } of providers) {
      // Children stay as they are until a tick can look at them all.
      if (budget.spent) return;
      const { buff: child, radius, affects } = effect.config.fields as Linked<typeof fields>;
      const { owner, buff: parent } = effect;
      budget.place = parent.config.place;
      const metres = effect.holds && owner.alive ? radius(parent.context) : NaN;
      if (!(metres >= 0)) continue;
      if (!rounds.has(child)) rounds.set(child, new AuraRound());
      const round = rounds.get(child)!;
      for (const unit of round.unserved(owner, metres, affects)) {
        if (!isTangible(unit) || !isRelated(owner, unit, affects) || !reach(unit, parent, child, children))
          continue;
        round.served.add(unit);
        reached++;
      }
    }
    budget.place = null;
    if (reached === children.size) return;
    for (const [child, { reachedAt, under }] of children) {
      if (reachedAt === tick) continue;
      children.delete(child);
      if (child.kept) removeBuff(child, "outOfRange");
      // Cast over, it stays, but for the aura's own stack.
      else if (child.stacks > 1) adjustBuff(child, { stacks: -1 });
      if (child.reason === "outOfRange" && under && under.endsAt > tick)
        applyBuff(child.owner, child.config, { ...under, duration: under.endsAt - tick });
      battle.settle();
    }
  },
});

/** Says whether this provider is the first, and so the oldest, to reach the unit's child in this tick. */
function reach(unit: Unit, parent: Buff, config: BuffConfig, children: Children): boolean {
  const { battle } = unit;
  const { owner: source, origin, level } = parent;
  for (const child of unit.instancesOf(config)) {
    const mark = children.get(child);
    if (!mark) continue;
    if (mark.reachedAt === battle.tick) return false;
    mark.reachedAt = battle.tick;
    if (child.kept && (child.source !== source || child.level !== level))
      handOver(child, source, origin, level);
    return true;
  }
  const cast = findInstance(unit, config, source);
  if (cast && cast.level >= level) return false;
  const under = cast && {
    source: cast.source,
    origin: cast.origin,
    level: cast.level,
    stacks: cast.stacks,
    endsAt: cast.endsAt,
  };
  const code = applyBuff(unit, config, { source, origin, level, duration: Infinity, kept: true });
  const added = code === "ok" ? findInstance(unit, config, source) : undefined;
  if (added) children.set(added, { reachedAt: battle.tick, under: under ?? null });
  battle.settle();
  return added !== undefined;
}
