import {
  changeBattleVar,
  changeVar,
  defineStep,
  field,
  requireWord,
  unknownName,
  z,
} from "../../engine/index.ts";
import { from, instancesFrom } from "./instances.ts";

export const setVar = defineStep({
  type: "setVar",
  description: "Changes a var: by default, of the buff or the encounter whose steps these are.",
  fields: {
    var: z.string().describe("Its name."),
    add: field.number().optional().describe("Added to it."),
    set: field.number().optional().describe("Its new value."),
    buff: field.ref("buffs").optional().describe("It is a var of this buff on `to`."),
    from,
    of: z.enum(["battle", "area"]).optional().describe("It is a var of the encounter, or of `area`."),
    team: field.number().optional().describe("It is one of this team's `teamVars`."),
  },
  untargeted: ({ buff }) => buff === undefined,
  check(config, link) {
    const { var: name, add, set, buff, team } = config;
    if (!add === !set) link.error("setVar needs either `add` or `set`");
    if ([buff, team, config.of === "area"].filter(Boolean).length > 1 || (buff && config.of))
      return link.error("a var is of one thing: give one of `buff`, `of` and `team`");
    if (team) return requireWord("team var", name, link.at("var"));
    // A tree has no vars of its own, and may be an encounter's.
    if (!buff && (link.scope.script || link.path[0] === "trees")) config.of ??= "battle";
    if (config.of === "area" && !link.scope.variables.includes("area"))
      return link.at("of").error("there is no `area` here");
    if (config.of) return requireWord(`${config.of} var`, name, link.at("var"));
    if (!buff && !link.scope.variables.includes("vars"))
      return link.error("outside a buff, setVar needs `buff`, `of` or `team`");
    link.afterAll(() => {
      const known = buff ? [...buff.vars.keys()] : link.scope.vars;
      if (!known.includes(name)) link.at("var").error(unknownName("var", name, known));
    });
  },
  run(config, ctx, to) {
    const { var: name, of, team } = config;
    const change = (value: number): number => (config.set ? config.set(ctx) : value + config.add!(ctx));
    if (of === "area") return ctx.area?.changeVar(name, change);
    if (of || team) return changeBattleVar(ctx.battle, name, change, team?.(ctx));
    for (const buff of config.buff ? instancesFrom(to!, config.buff, config.from, ctx) : [ctx.buff!])
      changeVar(buff, name, change);
  },
});
