import {
  Charges,
  defineEffect,
  field,
  listed,
  z,
  type Context,
  type GameEvent,
  type Hit,
  type Unit,
} from "../../engine/index.ts";
import { charges, eventCondition, eventNumber, schools } from "../fields.ts";

export const intercept = defineEffect({
  type: "intercept",
  description:
    "Takes part of a hit or a heal before it lands on the owner, or sends a skill aimed at the owner elsewhere.",
  order: 450,
  fields: {
    event: z.enum(["damage", "heal", "targeted"]).describe("What it intercepts."),
    if: eventCondition,
    school: schools,
    take: eventNumber().optional().describe("The most that it takes out of a hit or a heal; all by default."),
    redirect: field
      .scoped({ add: ["event"] }, field.targets())
      .optional()
      .describe(
        "For `targeted`: where the skill goes instead. It keeps its caster and is not redirected again.",
      ),
    cancel: z.boolean().default(false).describe("For `targeted`: the skill is paid for and does nothing."),
    charges,
    do: field
      .steps({ add: ["event"] })
      .optional()
      .describe("Runs once it has landed; `event.taken` is what was taken."),
  },
  check({ event, take, redirect, cancel }, link) {
    if (event === "targeted" && take) link.at("take").error("`take` is for `damage` and `heal`");
    if (event !== "targeted" && (redirect || cancel))
      link.error("`redirect` and `cancel` are for `event: targeted`");
  },
  create(config, buff) {
    const { owner } = buff;
    const { battle } = owner;
    const uses = new Charges(buff, config.charges);
    const place = { order: config.order, age: battle.nextAge() };
    let running = false;

    const heard = (event: GameEvent): Context | null => {
      if (running || uses.left <= 0) return null;
      const ctx = buff.contextFor(event);
      return !config.if || config.if(ctx) ? ctx : null;
    };
    const finish = (ctx: Context): void => {
      running = true;
      if (config.do) battle.cascade.run(buff.config.id, config.do, ctx);
      running = false;
      uses.endIfSpent();
    };

    const handle = (hit: Hit): void => {
      const ctx = hit.isOf(config.school) ? heard(hit) : null;
      if (!ctx) return;
      ctx.taken = hit.take(config.take?.(ctx) ?? Infinity, "intercept", buff);
      hit.absorbed += hit.round(ctx.taken, "absorbed");
      hit.onLanding("spend", uses.spend);
      hit.onLanding("steps", () => finish(ctx));
    };
    const deflect = (event: GameEvent): Unit | null => {
      const ctx = heard(event);
      const instead = ctx && config.redirect ? config.redirect(ctx).find((unit) => unit.alive) : owner;
      if (!ctx || !instead) return owner;
      uses.spend();
      finish(ctx);
      return config.cancel ? null : instead;
    };

    const effect =
      config.event === "targeted"
        ? listed(owner.deflectors, { ...place, deflect })
        : listed(config.event === "heal" ? owner.incomingHeals : owner.incoming, { ...place, handle });
    return { ...effect, refresh: uses.restore };
  },
});
