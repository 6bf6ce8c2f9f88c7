import {
  type Context,
  cosine,
  defineStep,
  equip,
  field,
  isFree,
  type Linked,
  moveToFreeGround,
  type Point,
  roundDown,
  routeField,
  sine,
  summon as summonUnit,
  sweep,
  type Unit,
  z,
} from "../../engine/index.ts";

const fields = {
  unit: field.ref("units").optional().describe("Their template."),
  copy: field
    .unit()
    .optional()
    .describe("In place of `unit`: one whose template, base stats, gear and share of hp they have."),
  count: field.number().prefault(1).describe("How many."),
  for: field.duration().optional().describe("Their lifetime, after which they leave without dying."),
  at: field
    .place()
    .optional()
    .describe(
      "Where, worked out for each. By default at `to` if that is written, else the ground aimed at, else the actor.",
    ),
  spread: field.number().prefault(0).describe("Metres from there, in a ring that stops at walls."),
  team: field.number().optional().describe("Their team, which makes them nobody's. 0 is neutral."),
  owned: z
    .boolean()
    .default(true)
    .describe(
      "They change sides with the actor, who gets their kills too. Those that nobody owns keep a battle going.",
    ),
  path: routeField()
    .optional()
    .describe("What they patrol: one of the arena's `paths`, or a list of `[x, y]`."),
  follows: field.unit().optional().describe("A unit whose path they take up, from as far as it has come."),
  do: field
    .steps({ add: ["target", "outer"], to: "target" })
    .optional()
    .describe("Runs for each once it has appeared, as `target`."),
};

type Config = Linked<typeof fields> & { to?: unknown };

export const summon = defineStep({
  type: "summon",
  description: "Adds units to the actor's team. It needs no target.",
  fields,
  untargeted: true,
  check({ unit, copy }, link) {
    if (!unit === !copy) link.error("a summon needs either `unit` or `copy`");
  },
  run(config: Config, ctx, to) {
    const { actor, battle } = ctx;
    const count = roundDown(config.count(ctx));
    const spread = config.spread(ctx) || 0;
    if (!actor) return;
    const usual = (config.to ? to?.body : ctx.point) ?? actor.body;
    for (let made = 0, room = true; made < count && room; made++) {
      const centre = config.at ? config.at(ctx) : usual;
      if (!centre) return;
      const dx = spread * cosine(made / count);
      const dy = spread * sine(made / count);
      const free = sweep(battle.space.arena, centre.x, centre.y, dx, dy, 0);
      const at = { x: centre.x + dx * free, y: centre.y + dy * free };
      room = false;
      // Each is a firing: what a summon sets off as it appears may summon again.
      battle.cascade.run(config.unit?.id ?? "summon", () => (room = make(config, ctx, actor, at)), ctx);
    }
  },
});

function make(config: Config, ctx: Context, actor: Unit, at: Point): boolean {
  const original = config.copy?.(ctx);
  const template = config.unit ?? original?.form.template;
  const lifetime = config.for?.(ctx);
  const team = config.team && Math.max(0, Math.min(255, roundDown(config.team(ctx))));
  if (!template || Number.isNaN(lifetime) || Number.isNaN(team)) return false;
  const { space } = ctx.battle;
  const from = { ...at };
  // One that fits nowhere on this side of the walls does not appear on the other.
  const inView = ({ x, y }: Point): boolean => space.openLine(from.x, from.y, x, y);
  if (isFree(space.arena, at.x, at.y, 0) && !moveToFreeGround(space.arena, at, template.radius, inView))
    return false;
  const unit = summonUnit(actor, {
    ...at,
    template,
    lifetime,
    team,
    owned: config.owned && team === undefined,
    stats: original?.form.bases.map((value, index) => [ctx.battle.pack.stats.list[index]!, value]),
    prepare: ({ mind }) => mind.takePath(config.path, config.follows?.(ctx)?.mind),
  });
  if (!unit) return false;
  if (original) {
    for (const { item, quality } of original.worn?.slots.values() ?? []) equip(unit, item, quality);
    if (original.alive) unit.setHp((original.hp / original.maxHp) * unit.maxHp);
  }
  config.do?.(ctx.about(unit));
  return true;
}
