import {
  defineEffect,
  Dice,
  endIfSpent,
  field,
  fullCharges,
  type Linker,
  recharge,
  type Unit,
  unknownName,
  z,
} from "../../engine/index.ts";
import { charges, eventChance, eventCondition, smooth } from "../fields.ts";

const HEARS = {
  self: (owner: Unit, subject: Unit) => subject === owner,
  allies: (owner: Unit, subject: Unit) => subject !== owner && subject.team === owner.team,
  enemies: (owner: Unit, subject: Unit) => subject.team !== owner.team,
  anyone: () => true,
};

const event = field
  .custom(z.string(), (name, link) => {
    const { events } = link.pack.registry;
    if (!events.has(name)) link.error(unknownName("event", name, events.keys()));
    return events.get(name)!;
  })
  .meta({ kind: "event" });

interface WrittenStep {
  type: string;
  to?: unknown;
}

function warnOfBuffingTheDead(name: string, of: string, steps: WrittenStep[], link: Linker): void {
  if (name !== "died" && name !== "killed") return;
  const dead: unknown[] = name === "died" && of === "self" ? ["event.target", "owner"] : ["event.target"];
  for (const [i, { type, to }] of steps.entries()) {
    if (!dead.includes(to ?? "owner")) continue;
    if (type === "revive") return;
    if (type === "applyBuff" || type === "heal")
      link
        .at(i)
        .warn(
          `${to ?? "the owner"} is dead by now, so this ${type} does nothing; \`revive\` it first, or name another \`to\``,
        );
  }
}

export const trigger = defineEffect({
  type: "trigger",
  description: "Runs steps when an event happens. The actor is the owner.",
  fields: {
    event: event.describe("What it listens for."),
    of: z
      .enum(["self", "allies", "enemies", "anyone"])
      .optional()
      .describe(
        "Whose events; `allies` leaves out the owner. `self` by default, and `anyone` in an encounter.",
      ),
    if: eventCondition,
    chance: eventChance().optional().describe("How likely it is to fire."),
    smooth,
    cooldown: field
      .scoped({ add: ["event"] }, field.duration())
      .optional()
      .describe("The least time between firings."),
    charges,
    reentrant: z.boolean().default(false).describe("It may fire while its own steps are running."),
    do: field.steps({ add: ["event"] }).describe("Its steps."),
  },
  check(config, link) {
    config.of ??= link.scope.script ? "anyone" : "self";
    const written = link.raw("do") as WrittenStep[];
    warnOfBuffingTheDead(config.event.name, config.of, written, link.at("do"));
    if (config.event.name !== "dealtDamage") return;
    written.forEach((step, i) => {
      if (step.type !== "damage" || step.to) return;
      link.at("do", i).warn("with no `to`, this hurts the buff's owner; did you mean `to: event.target`?");
    });
  },
  state: (config, buff) => ({
    charges: fullCharges(config.charges, buff),
    dice: config.chance
      ? new Dice(buff.owner.battle.stream(`${config.chance.stream} ${config.event.name}`), config.smooth)
      : null,
    readyAt: 0,
    running: 0,
  }),
  hooks: (config) => ({
    listens: {
      event: config.event,
      anyone: config.of !== "self",
      hear(heard, subject, self) {
        const { state, buff, owner } = self;
        const { tick, cascade } = owner.battle;
        if (tick < state.readyAt || state.charges <= 0 || (state.running > 0 && !config.reentrant)) return;
        if (!HEARS[config.of!](owner, subject)) return;
        const ctx = buff.contextFor(heard);
        if (config.if && !config.if(ctx)) return;
        if (
          (state.dice && config.chance && !state.dice.roll(config.chance(ctx))) ||
          !cascade.allows(buff.config.id)
        )
          return;
        state.charges--;
        if (config.cooldown) state.readyAt = tick + (config.cooldown(ctx) || 0);
        state.running++;
        cascade.run(buff.config.id, config.do, ctx);
        if (--state.running === 0) endIfSpent(self);
      },
    },
    refresh: recharge(config.charges),
  }),
});
