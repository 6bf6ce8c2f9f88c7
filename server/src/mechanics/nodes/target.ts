import {
  canAim,
  childField,
  defineNode,
  distanceBetween,
  FAILURE,
  field,
  inPickOrder,
  isOnSide,
  isRelated,
  type Linked,
  type Mind,
  pickField,
  RELATIONS,
  Sighting,
  SUCCESS,
  type Unit,
  z,
} from "../../engine/index.ts";

const fields = {
  pick: pickField("threat")
    .prefault("nearest")
    .describe(
      "Whom it prefers; a formula of `target` takes the highest. `threat` takes the nearest until someone has earned any. A taunt overrides all.",
    ),
  of: z.enum(RELATIONS).default("enemies").describe("Whose units it chooses from. Never itself."),
  where: field.condition().optional().describe("A filter, in which the candidate is `target`."),
  props: z.boolean().default(false).describe("Chooses among props that can be broken, instead of fighters."),
  sight: z
    .boolean()
    .default(true)
    .describe(
      "Only units that it sees, or that have just attacked it. With `false` it knows of all that are not hidden, as a player does.",
    ),
  every: field.duration().prefault("500ms").describe("How long it keeps a target before it chooses again."),
  scan: field.duration().prefault("1t").describe("How often it looks while it has nobody."),
  child: childField("Runs for as long as there is a target, and is halted when there is none.").optional(),
};

export const target = defineNode({
  type: "target",
  description:
    "Chooses the unit's `target`, and fails if there is nobody. One that leaves its sight is remembered for " +
    "the unit's `memory`. With a `child` it chooses on every tick and gives the child's result.",
  fields,
  children: ({ child }) => (child ? [child] : []),
  build(config, node) {
    const child = node.children[0];
    const sightingOf = node.state(() => new Sighting(config.sight));
    const nextChoice = node.slot();
    return (mind) => {
      const { unit, now, slots, context } = mind;
      const sighting = sightingOf(mind);
      sighting.look(unit, now);
      const taunter = config.of === "enemies" ? unit.taunter : null;
      const held = sighting.unit;
      const outdated = held === null ? sighting.lost : !isRelated(unit, held, config.of);
      if (outdated || now >= slots[nextChoice]! || (taunter !== null && taunter !== held)) {
        const chosen = choose(config, mind, sighting, taunter);
        if (chosen !== held && held !== null && mind.unreachable.has(held)) mind.walker.forget();
        if (chosen !== null || sighting.fresh || outdated) sighting.take(unit, chosen, now);
        slots[nextChoice] = now + ((sighting.unit ? config.every : config.scan)(context) || 0);
      }
      if (sighting.unit === null) {
        child?.halt(mind);
        if (mind.sighting === sighting) mind.aim(null);
        return node.fail(mind, "it has nobody to choose");
      }
      const before = mind.sighting;
      mind.aim(sighting);
      const status = child ? child.tick(mind) : SUCCESS;
      // A branch that declines must leave a lower one, which may still be running, its own target.
      if (status === FAILURE && before !== null) mind.aim(before);
      return status;
    };
  },
});

function choose(
  config: Linked<typeof fields>,
  mind: Mind,
  sighting: Sighting,
  taunter: Unit | null,
): Unit | null {
  const { unit } = mind;
  const asked = config.where ? mind.context.copy() : mind.context;
  const eligible = (other: Unit): boolean => {
    if (
      other === unit ||
      !other.template.prop === config.props ||
      !canAim(unit, other, config.of) ||
      !sighting.knows(unit, other)
    )
      return false;
    if (!config.where) return true;
    asked.target = other;
    return config.where(asked);
  };
  if (taunter !== null && eligible(taunter)) return taunter;
  const { unreachable, now } = mind;
  if (unreachable.size === 0) return prefer(config, unit, eligible);
  for (const [other, until] of unreachable) if (until <= now) unreachable.delete(other);
  return (
    prefer(config, unit, (other) => !unreachable.has(other) && eligible(other)) ??
    prefer(config, unit, eligible)
  );
}

function prefer(config: Linked<typeof fields>, unit: Unit, eligible: (other: Unit) => boolean): Unit | null {
  const { battle, body, template } = unit;
  const { pick } = config;
  const hated = pick.name === "threat" ? unit.threat.top(eligible) : null;
  if (hated !== null) return hated;

  const range = config.sight ? template.sight : Infinity;
  const candidates =
    pick.name === "nearest" || pick.name === "threat"
      ? battle.space.nearest(body.x, body.y, range, 1, eligible, (team) => isOnSide(unit, team, config.of))
      : battle.space
          .near(body.x, body.y, range, (other) => isRelated(unit, other, config.of))
          .filter(eligible);
  if (config.sight && unit.threat.size > 0) {
    for (const attacker of unit.threat.enemies())
      if (distanceBetween(body, attacker.body) > range && eligible(attacker)) candidates.push(attacker);
  }
  return inPickOrder(candidates, pick, body, unit.mind.context, 1)[0] ?? null;
}
