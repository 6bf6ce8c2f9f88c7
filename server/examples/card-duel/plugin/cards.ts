import {
  type BuffConfig,
  type Config,
  defineSection,
  displayFields,
  displayOf,
  type Display,
  field,
  type Formula,
  type Linked,
  type Linker,
  STAT,
  type Steps,
  type UnitConfig,
  z,
} from "fray-battle-server/engine";

export interface Card extends Config, Display {
  readonly kind: "minion" | "spell" | "secret";
  readonly cost: Formula;
  readonly aimed: boolean;
  /** A spell's steps, or a minion's battlecry. */
  readonly do: Steps | undefined;
  /** Carries the card's effects while it is in play. */
  readonly presence: BuffConfig;
  /** What a minion card summons. */
  readonly template: UnitConfig;
}

// Gives `field.ref("cards")`, `arg.ref("cards")` and `pack.table("cards")` their type.
declare module "fray-battle-server/engine" {
  interface Sections {
    cards: Card;
  }
}

const fields = {
  ...displayFields,
  kind: z.enum(["minion", "spell", "secret"]).describe("What playing it does."),
  cost: field.scoped({ add: ["source"] }, field.number()).describe("Its mana; `source` is the hero."),
  attack: field.constant().prefault(0).describe("A minion's attack."),
  health: field.constant().prefault(1).describe("A minion's hp."),
  aimed: z.boolean().default(false).describe("It needs a target."),
  do: field
    .steps({ add: ["source", "target"], to: "target" })
    .optional()
    .describe("A spell's steps, or a minion's battlecry."),
  vars: z.record(z.string(), z.unknown()).optional().describe("Numbers of its own while it is in play."),
  effects: z
    .array(z.unknown())
    .default([])
    .meta({ kind: "effects" })
    .describe("What a minion or a secret does while it is in play."),
};
const schema = z.strictObject(fields);

/** Effects live on buffs, so the `buffs` section links a card's into one. */
function presenceOf({ kind, vars, effects }: Linked<typeof fields>, link: Linker): BuffConfig {
  const all = kind === "minion" ? [...effects, { type: "mortal" }] : effects;
  const buff = { vars, effects: all, tags: [kind], visibleTo: "nobody", atMax: "reject" };
  const linked = link.pack.registry.sections.get("buffs")!.compile(buff, link);
  return { id: String(link.path[1]), index: -1, ...linked } as BuffConfig;
}

export const cardSection = defineSection<Card>({
  name: "cards",
  noun: "card",
  description: "Minions, spells and secrets.",
  schema,
  compile(raw, link) {
    const card = link.parse(schema, raw);
    if (!card) return undefined;
    if (card.kind === "spell" && card.effects.length > 0)
      link.at("effects").error("a spell does not stay in play");
    const { plainUnit, stats } = link.pack;
    const presence = presenceOf(card, link);
    const template: UnitConfig = {
      ...plainUnit,
      id: presence.id,
      tags: ["minion"],
      buffs: [presence],
      stats: [
        [stats.list[STAT.attack]!, card.attack],
        [stats.list[STAT.maxHp]!, card.health],
      ],
    };
    const { kind, cost, aimed } = card;
    return { ...displayOf(card, link), kind, cost, aimed, do: card.do, presence, template };
  },
});
