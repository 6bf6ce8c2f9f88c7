// Steps and effects that take hold of a unit's body or its clip.
import {
  bodyOf,
  cosine,
  defineEffect,
  defineStep,
  despawn,
  snap,
  field,
  HEADINGS,
  type Linked,
  playClip,
  requireWord,
  sine,
  sweep,
  useUpCorpse,
  z,
} from "../../engine/index.ts";

export const setHp = defineStep({
  type: "setHp",
  description:
    "Sets a living unit's hp, from 1 to its maximum. It is neither damage nor healing, and raises no event.",
  fields: { hp: field.number().describe("The new hp.") },
  run: ({ hp }, ctx, to) => to.setHp(hp(ctx)),
});

export const despawnStep = defineStep({
  type: "despawn",
  description:
    "Takes a unit out of the battle without a death. One in a seat stays, but its corpse is used up.",
  fields: {},
  run(_config, _ctx, to) {
    if (to.seat) useUpCorpse(to);
    else despawn(to);
  },
});

export const play = defineStep({
  type: "play",
  description:
    "Puts a living unit in a clip of its own graph, whatever it was doing. Its `target` there is the actor.",
  fields: {
    clip: field.word().describe("The clip's id. A unit whose graph lacks it is left alone."),
    at: field.unit().optional().describe("Its `target` in that clip, instead."),
  },
  check: ({ clip }, link) => requireWord("clip", clip, link.at("clip")),
  run({ clip, at }, ctx, to) {
    const target = at ? at(ctx) : to === ctx.actor ? ctx.target : bodyOf(ctx.actor);
    const cast = Object.assign(ctx.copy(), { target, point: null });
    if (to.alive) ctx.battle.cascade.run(clip, () => playClip(to, clip, cast), ctx);
  },
});

export const freeze = defineStep({
  type: "freeze",
  description: "Stops a unit's clip and body, knockbacks included, as hitstop does.",
  fields: { for: field.duration().describe("How long.") },
  run: (config, ctx, to) => to.action.freeze(config.for(ctx) || 0),
});

export const frozen = defineEffect({
  type: "frozen",
  description:
    "The owner cannot act or be displaced, and its clip and any knockback wait. Its buff is tagged `control`.",
  tags: ["control"],
  fields: {},
  hooks: () => ({ refusesCast: () => true, immovable: true, attach: ({ owner }) => owner.action.freeze(1) }),
  afterTick(_battle, effects) {
    for (const { effect } of effects) effect.owner.action.freeze(1);
  },
});

const attachFields = {
  to: field.unit().prefault("source").describe("The unit that carries it."),
  distance: field.number().prefault(0).describe("Metres from that unit's centre."),
  angle: field.number().prefault(0).describe("Degrees off that unit's facing: 180 is behind."),
  every: field.duration({ signed: true }).optional().describe("It circles that unit in this time instead."),
};

export const attach = defineEffect({
  type: "attach",
  description:
    "Keeps the owner at a place beside another unit, facing as that does: a tail, a held barrier, someone being thrown.",
  fields: attachFields,
  hooks: () => ({ blocks: ["move"] }),
  afterTick({ space, tick }, effects) {
    for (const { effect } of effects) {
      const { to, distance, angle, every } = effect.config.fields as Linked<typeof attachFields>;
      const { owner, buff } = effect;
      const carrier = bodyOf(to(buff.context));
      if (!carrier || carrier === owner || carrier.gone || !owner.alive) continue;
      const { x, y, z: height, facing } = carrier.body;
      const period = every?.(buff.context);
      const turns =
        angle(buff.context) / 360 + (period ? (tick - buff.startedAt) / period : facing / HEADINGS);
      const [dx, dy] = [cosine(turns), sine(turns)].map((part) => part * distance(buff.context) || 0) as [
        number,
        number,
      ];
      const free = sweep(space.arena, x, y, dx, dy, 0);
      const { body } = owner;
      const goal = { x: snap(x + dx * free), y: snap(y + dy * free) };
      if (body.x === goal.x && body.y === goal.y && body.facing === facing && body.z === height) continue;
      Object.assign(body, { facing, z: height, vz: 0 });
      space.place(owner, goal.x, goal.y);
    }
  },
});

export const setWall = defineStep({
  type: "setWall",
  description:
    "Opens or shuts the arena's walls with a name. A unit that one shuts on is put on the nearest free ground.",
  fields: {
    name: z.string().describe("Their name."),
    open: field.condition().describe("Whether they are to be open."),
  },
  untargeted: true,
  check: ({ name }, link) => requireWord("wall", name, link.at("name")),
  run: ({ name, open }, ctx) => ctx.battle.space.setWall(name, open(ctx)),
});
