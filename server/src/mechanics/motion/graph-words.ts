import {
  type ActionState,
  BUTTON_FUNCTIONS,
  defineFunction,
  defineProperty,
  defineVariable,
  expectWord,
  FormulaError,
  linkButton,
  MOVER_VARIABLES,
} from "../../engine/index.ts";

const SERVER_VARIABLES = [
  {
    name: "wasHit",
    type: "boolean",
    description: "In a graph: the unit has just been struck, past its guard, armor and poise.",
    read: (action: ActionState) => action.defence.wasHit,
  },
  {
    name: "wasBlocked",
    type: "boolean",
    description: "In a graph: the unit has just been struck on its guard.",
    read: (action: ActionState) => action.defence.wasBlocked,
  },
  {
    name: "hitDamage",
    type: "number",
    description: "In a graph: the damage of the hits behind `wasHit` or `wasBlocked`, shields included.",
    read: (action: ActionState) => action.defence.hitDamage,
  },
];

export const graphVariables = [...MOVER_VARIABLES, ...SERVER_VARIABLES].map(
  ({ name, type, description, read }) =>
    defineVariable({ name, type, description, local: true, read: (ctx) => read(ctx.owner!.action) }),
);

export const graphFunctions = [
  ...BUTTON_FUNCTIONS.map(({ name, description, read }) =>
    defineFunction({
      name,
      description,
      parameters: ["string"],
      returns: "boolean",
      compile([{ constant }], link) {
        if (constant === undefined) throw new FormulaError(`${name} takes a button's name in quotes`);
        if (!link.scope.variables.includes("owner"))
          throw new FormulaError(`${name} needs an owner, and there is none here`);
        const button = linkButton(constant, link);
        return ({ owner }) => owner !== null && read(owner.action, button);
      },
    }),
  ),
  defineFunction({
    name: "playing",
    description: "The unit's clip has this id or tag.",
    parameters: ["unit", "string"],
    returns: "boolean",
    compile([unit, name], link) {
      expectWord("clip or clip tag", name.constant, link);
      return (ctx) => {
        const clip = unit(ctx)?.action.clip;
        return !!clip && (clip.id === name(ctx) || clip.tags.includes(name(ctx)));
      };
    },
  }),
  defineFunction({
    name: "pose",
    description: "The id of the condition that this part of the unit's pose shows, or empty text.",
    parameters: ["unit", "string"],
    returns: "string",
    gives: "pose",
    compile([unit, name], link) {
      expectWord("pose part", name.constant, link);
      return (ctx) => {
        const posed = unit(ctx);
        const conditions = posed?.template.poses?.conditions;
        return conditions?.find(({ part, bit }) => posed!.action.pose & bit && part === name(ctx))?.id ?? "";
      };
    },
  }),
];

export const graphProperties = [
  defineProperty({
    name: "clip",
    description: "The id of the clip that it is playing, or empty text.",
    type: "string",
    gives: "clip",
    read: ({ action }) => action.clip?.id ?? "",
  }),
];
