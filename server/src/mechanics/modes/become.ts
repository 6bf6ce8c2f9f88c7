import {
  become as becomeForm,
  defineFunction,
  defineSlot,
  defineStep,
  field,
  Form,
  revive,
  STAT,
  type Unit,
  type UnitConfig,
  z,
} from "../../engine/index.ts";

interface Benched {
  readonly form: Form;
  readonly hp: number;
  readonly mana: number;
}

/** The templates that a unit has been, as it left them. */
const bench = defineSlot<ReadonlyMap<UnitConfig, Benched>>("fray.bench", new Map());

function hpAs(unit: Unit, template: UnitConfig): number {
  if (unit.ownForm.template === template) return unit.hp;
  const { pack } = unit.battle;
  return bench.get(unit).get(template)?.hp ?? new Form(pack, template).bases[STAT.maxHp]!;
}

export const become = defineStep({
  type: "become",
  description:
    "Swaps a unit's own template for good, with that template's buffs. Each template keeps the hp and mana that it was left with. " +
    "A dead unit comes back as the new one.",
  fields: {
    unit: field.ref("units").describe("The template. Nothing happens if the unit left that one dead."),
    keepHp: z.boolean().default(false).describe("Hp keeps its fraction instead, as under a `transform`."),
  },
  run({ unit: template, keepHp }, ctx, to) {
    const { ownForm, hp, mana, alive } = to;
    const benched = bench.get(to).get(template);
    if (ownForm.template === template || benched?.hp === 0 || to.gone) return;
    bench.set(to, new Map([...bench.get(to), [ownForm.template, { form: ownForm, hp, mana }]]));
    becomeForm(to, benched?.form ?? new Form(ctx.battle.pack, template));
    if (!alive) revive(to, benched?.hp);
    if (keepHp && alive) return;
    to.setHp(benched?.hp ?? Infinity);
    to.setMana(benched?.mana ?? Infinity);
  },
});

export const hpOf = defineFunction({
  name: "hpAs",
  description: "The hp that a unit has as a template that it is, has been or may `become`.",
  tracked: true,
  parameters: ["unit", "units"],
  returns: "number",
  compile:
    ([unit, template]) =>
    (ctx) => {
      const found = unit(ctx);
      return found ? hpAs(found, template.constant!) : NaN;
    },
});
