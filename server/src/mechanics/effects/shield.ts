import {
  Change,
  Charges,
  defineEffect,
  field,
  removeBuff,
  roundHalfUp,
  type Handler,
  type Hit,
  type Shield,
} from "../../engine/index.ts";
import { eventCondition, schools } from "../fields.ts";

interface Barrier extends Shield {
  wants(hit: Hit): boolean;
  absorb(hit: Hit): void;
}

/** Whichever shield's handler is running, the one that expires soonest in its order takes the hit. */
function absorbWithSoonest(hit: Hit): void {
  if (hit.amount <= 0) return;
  let soonest: Barrier | undefined;
  for (const barrier of hit.target.shields.items as readonly Barrier[]) {
    if (barrier.order !== hit.order || (soonest && barrier.buff.endsAt >= soonest.buff.endsAt)) continue;
    if (barrier.wants(hit)) soonest = barrier;
  }
  soonest?.absorb(hit);
}

export const shield = defineEffect({
  type: "shield",
  description: "Absorbs damage. Emptied, its buff ends as `depleted`. A refresh fills it again.",
  order: 500,
  fields: {
    amount: field
      .number()
      .optional()
      .describe("The hp that it absorbs. Without it, whole hits are absorbed."),
    charges: field.number().optional().describe("How many hits it absorbs; 1 makes a one-hit shield."),
    school: schools,
    if: eventCondition,
  },
  check({ amount, charges }, link) {
    if (!amount && !charges) link.error("a shield needs an `amount`, `charges` or both");
  },
  create(config, buff) {
    const { owner } = buff;
    const uses = new Charges(buff, config.charges);
    const age = owner.battle.nextAge();
    let lastHit: Hit | null = null;

    const barrier: Barrier = {
      order: config.order,
      age,
      buff,
      left: 0,
      wants: (hit) =>
        hit !== lastHit &&
        uses.left > 0 &&
        hit.isOf(config.school) &&
        (!config.if || config.if(buff.contextFor(hit))),
      absorb(hit) {
        lastHit = hit;
        const absorbed = hit.round(
          hit.take(config.amount ? barrier.left : Infinity, "shield", buff),
          "absorbed",
        );
        hit.absorbed += absorbed;
        uses.spendOn(hit);
        if (!config.amount) return;
        hit.onLanding("spend", () => setLeft(barrier.left - absorbed));
        hit.onLanding("end", () => barrier.left <= 0 && removeBuff(buff, "depleted"));
      },
    };
    const handler: Handler = { order: config.order, age, handle: absorbWithSoonest };
    const setLeft = (left: number): void => {
      if (Number.isNaN(left)) return;
      barrier.left = Math.max(0, roundHalfUp(left));
      if (barrier.listed) owner.changed(Change.shield);
    };
    const fill = (): void => setLeft(config.amount?.(buff.context) ?? 0);
    fill();

    return {
      attach() {
        owner.shields.add(barrier);
        owner.incoming.add(handler);
        owner.changed(Change.shield);
      },
      detach() {
        owner.shields.remove(barrier);
        owner.incoming.remove(handler);
        owner.changed(Change.shield);
      },
      refresh() {
        uses.restore();
        fill();
      },
    };
  },
});
