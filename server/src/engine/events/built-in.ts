import type { EventType } from "./event.ts";

const aboutTarget = (name: string, description: string): EventType => ({
  name,
  description,
  about: "target",
});
const aboutSource = (name: string, description: string): EventType => ({
  name,
  description,
  about: "source",
});

export const EVENTS = {
  dealtDamage: aboutSource("dealtDamage", "Its hit landed. Comes before `damaged`."),
  damaged: aboutTarget("damaged", "A hit landed on it, even one that was fully absorbed."),
  dodged: aboutTarget("dodged", "It dodged a hit."),
  blocked: aboutTarget("blocked", "It blocked some or all of a hit. Comes after `damaged`."),
  dealtHealing: aboutSource("dealtHealing", "Its heal landed. Comes before `healed`."),
  healed: aboutTarget("healed", "A heal landed on it."),
  died: aboutTarget("died", "It died, and still has its buffs."),
  killed: aboutSource("killed", "It, or a summon of its own, killed an enemy. Comes after `died`."),
  revived: aboutTarget("revived", "It came back to life."),
  summoned: aboutTarget("summoned", "It was summoned."),
  buffAdded: aboutTarget("buffAdded", "A new instance of a buff began on it."),
  buffRemoved: aboutTarget("buffRemoved", "An instance of a buff on it ended."),
  cast: aboutSource("cast", "It cast a skill, whose steps have yet to run."),
  afterCast: aboutSource("afterCast", "Its skill's steps have run, or its clip has begun."),
  setActivated: {
    ...aboutTarget("setActivated", "It put on enough `pieces` for one more bonus of the `set`."),
    fields: { set: "string", pieces: "number" },
  },
} as const satisfies Record<string, EventType>;
