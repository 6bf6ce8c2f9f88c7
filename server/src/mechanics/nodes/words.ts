import { defineFunction, defineProperty, sees as isInSight } from "../../engine/index.ts";
import { checkedName } from "./names.ts";

export const doing = defineFunction({
  name: "doing",
  description: "A node with this name is running in the unit's tree.",
  parameters: ["unit", "string"],
  returns: "boolean",
  compile([unit, written], link) {
    const name = checkedName(written, "tree node", link);
    return (ctx) => unit(ctx)?.mind.doing(name) ?? false;
  },
});

export const sees = defineFunction({
  name: "sees",
  description: "The second unit is within the first one's `sight`, not hidden from it, and behind nothing.",
  parameters: ["unit", "unit"],
  returns: "boolean",
  compile:
    ([viewerOf, otherOf]) =>
    (ctx) => {
      const viewer = viewerOf(ctx);
      const other = otherOf(ctx);
      return viewer !== null && other !== null && isInSight(viewer, other);
    },
});

export const chosen = defineProperty({
  name: "target",
  type: "unit",
  description: "The unit that its tree has chosen.",
  read: (unit) => unit.mind.target,
});

export const returning = defineProperty({
  name: "returning",
  type: "boolean",
  description: "It is walking home to reset, and cannot be hurt.",
  read: (unit) => unit.mind.returning,
});

export const played = defineProperty({
  name: "played",
  type: "boolean",
  description: "A player is in its seat, in place of its tree.",
  read: (unit) => unit.seat?.present ?? false,
});
