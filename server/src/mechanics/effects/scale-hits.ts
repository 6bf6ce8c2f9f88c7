import {
  type Charged,
  defineEffect,
  type EffectType,
  fullCharges,
  type Hit,
  type LiveEffect,
  type Pipeline,
  recharge,
  spendOn,
} from "../../engine/index.ts";
import {
  charges,
  eventCondition,
  eventNumber,
  scalingsOf,
  schools,
  warnOfMissingPercent,
} from "../fields.ts";

const fields = {
  add: eventNumber().optional().describe("Added to the amount."),
  increase: eventNumber().optional().describe("Summed with the other increases of its order."),
  multiply: eventNumber().optional().describe("Multiplied with the other multipliers of its order."),
  if: eventCondition,
  charges,
};

function scaleHits(type: string, side: Pipeline, order: number, description: string): EffectType {
  const ofDamage = side === "outgoing" || side === "incoming";
  return defineEffect({
    type,
    description,
    order,
    fields: (ofDamage ? { ...fields, school: schools } : fields) as typeof fields & {
      school: typeof schools;
    },
    check(config, link) {
      if (scalingsOf(config).length === 0) link.error(`${type} needs \`add\`, \`increase\` or \`multiply\``);
      warnOfMissingPercent(config, link);
    },
    state: (config, buff) => ({ charges: fullCharges(config.charges, buff) }),
    hooks(config) {
      const scalings = scalingsOf(config);
      const fixed = !config.if && scalings.every(([, { constant }]) => constant !== undefined);
      const scale = (hit: Hit, self: LiveEffect<Charged>): void => {
        const { buff, state } = self;
        if (state.charges <= 0 || !hit.isOf(config.school)) return;
        if (side === "outgoing" && hit.skip.includes("bonuses")) return;
        const ctx = fixed ? buff.context : buff.contextFor(hit);
        if (config.if && !config.if(ctx)) return;
        for (const [kind, formula] of scalings) hit.scale(kind, formula(ctx), type, buff);
        spendOn(hit, self);
      };
      return { [side]: scale, scales: true, refresh: recharge(config.charges) };
    },
  });
}

export const damageDealt = scaleHits(
  "damageDealt",
  "outgoing",
  50,
  "Changes the damage that the owner deals.",
);
export const damageTaken = scaleHits(
  "damageTaken",
  "incoming",
  600,
  "Changes the damage that the owner takes.",
);
export const healingDealt = scaleHits(
  "healingDealt",
  "outgoingHeals",
  50,
  "Changes the healing that the owner gives.",
);
export const healingTaken = scaleHits(
  "healingTaken",
  "incomingHeals",
  600,
  "Changes the healing that the owner gets.",
);
