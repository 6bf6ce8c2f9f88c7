import {
  type Charged,
  type Context,
  defineEffect,
  endIfSpent,
  field,
  fullCharges,
  type GameEvent,
  type Hit,
  type LiveEffect,
  recharge,
  type Unit,
  z,
} from "../../engine/index.ts";
import { charges, eventCondition, eventNumber, schools } from "../fields.ts";

interface State extends Charged {
  /** Its own steps are running. */
  running: boolean;
}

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
  state: (config, buff): State => ({ charges: fullCharges(config.charges, buff), running: false }),
  hooks(config) {
    const heard = (event: GameEvent, { state, buff }: LiveEffect<State>): Context | null => {
      if (state.running || state.charges <= 0) return null;
      const ctx = buff.contextFor(event);
      return !config.if || config.if(ctx) ? ctx : null;
    };
    const finish = (ctx: Context, self: LiveEffect<State>): void => {
      self.state.running = true;
      if (config.do) ctx.battle.cascade.run(self.buff.config.id, config.do, ctx);
      self.state.running = false;
      endIfSpent(self);
    };
    const take = (hit: Hit, self: LiveEffect<State>): void => {
      const ctx = hit.isOf(config.school) ? heard(hit, self) : null;
      if (!ctx) return;
      ctx.taken = hit.take(config.take?.(ctx) ?? Infinity, "intercept", self.buff);
      hit.absorbed += hit.round(ctx.taken, "absorbed");
      hit.onLanding("spend", () => self.state.charges--);
      hit.onLanding("steps", () => finish(ctx, self));
    };
    const deflect = (event: GameEvent, self: LiveEffect<State>): Unit | null => {
      const ctx = heard(event, self);
      const instead = ctx && config.redirect ? config.redirect(ctx).find((unit) => unit.alive) : self.owner;
      if (!ctx || !instead) return self.owner;
      self.state.charges--;
      finish(ctx, self);
      return config.cancel ? null : instead;
    };
    const byEvent = { damage: { incoming: take }, heal: { incomingHeals: take }, targeted: { deflect } };
    return { ...byEvent[config.event], refresh: recharge(config.charges) };
  },
});
