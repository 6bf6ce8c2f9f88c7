import {
  type Buff,
  Change,
  type Charged,
  defineEffect,
  type EffectType,
  field,
  fullCharges,
  type Hit,
  type Linked,
  type LiveEffect,
  removeBuff,
  roundHalfUp,
  spendOn,
} from "../../engine/index.ts";
import { eventCondition, schools } from "../fields.ts";

const fields = {
  amount: field.number().optional().describe("The hp that it absorbs. Without it, whole hits are absorbed."),
  charges: field.number().optional().describe("How many hits it absorbs; 1 makes a one-hit shield."),
  school: schools,
  if: eventCondition,
};

type Config = Linked<typeof fields>;
type Barrier = LiveEffect<Charged & { left: number }>;

const configOf = ({ config }: Barrier): Config => config.fields as Config;

/** The shields that have had their turn at a hit. */
const met = new WeakMap<Hit, readonly Barrier[]>();

/** Whichever shield's handler is running, the one that expires soonest in its order takes the hit. */
function absorbWithSoonest(hit: Hit): void {
  if (hit.amount <= 0) return;
  const before = met.get(hit) ?? [];
  let soonest: Barrier | undefined;
  for (const { effect, order } of hit.target.answering.of("shield")) {
    const barrier = effect as Barrier;
    if (effect.config.type !== shield || order !== hit.order || before.includes(barrier)) continue;
    if ((!soonest || barrier.buff.endsAt < soonest.buff.endsAt) && wants(barrier, hit)) soonest = barrier;
  }
  if (!soonest) return;
  met.set(hit, [...before, soonest]);
  absorb(soonest, hit);
}

function wants(barrier: Barrier, hit: Hit): boolean {
  const { school, if: holds } = configOf(barrier);
  return barrier.state.charges > 0 && hit.isOf(school) && (!holds || holds(barrier.buff.contextFor(hit)));
}

function absorb(barrier: Barrier, hit: Hit): void {
  const { state, buff } = barrier;
  const { amount } = configOf(barrier);
  const absorbed = hit.round(hit.take(amount ? state.left : Infinity, "shield", buff), "absorbed");
  hit.absorbed += absorbed;
  spendOn(hit, barrier);
  if (!amount) return;
  hit.onLanding("spend", () => setLeft(barrier, state.left - absorbed));
  hit.onLanding("end", () => state.left <= 0 && removeBuff(buff, "depleted"));
}

function setLeft({ state, holds, owner }: Barrier, left: number): void {
  state.left = Math.max(0, left);
  if (holds) owner.changed(Change.shield);
}

/** NaN if its formula has no value. */
function capacity({ amount }: Config, buff: Buff): number {
  return Math.max(0, roundHalfUp(amount?.(buff.context) ?? 0));
}

export const shield: EffectType = defineEffect({
  type: "shield",
  description: "Absorbs damage. Emptied, its buff ends as `depleted`. A refresh fills it again.",
  order: 500,
  fields,
  check({ amount, charges }, link) {
    if (!amount && !charges) link.error("a shield needs an `amount`, `charges` or both");
  },
  state: (config, buff) => ({
    charges: fullCharges(config.charges, buff),
    left: capacity(config, buff) || 0,
  }),
  hooks: (config) => ({
    shield: ({ state }) => state.left,
    incoming: absorbWithSoonest,
    refresh(self) {
      self.state.charges = fullCharges(config.charges, self.buff);
      const full = capacity(config, self.buff);
      if (!Number.isNaN(full)) setLeft(self, full);
    },
  }),
});
