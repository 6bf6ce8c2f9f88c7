import { z } from "zod";
import { childrenField, defineNode, FAILURE, field } from "../../engine/index.ts";

export const random = defineNode({
  type: "random",
  description:
    "Draws one child by weight, from the battle's seed, and stays with it until it ends. If that child " +
    "fails at once another is drawn, so it fails to start only when they all do.",
  fields: {
    children: childrenField("The choices."),
    weights: z
      .array(field.number())
      .optional()
      .describe("One number or formula for each child; 0 rules it out. Equal by default."),
  },
  children: (config) => config.children,
  check({ children, weights }, link) {
    if (weights && weights.length !== children.length) {
      link.at("weights").error(`there are ${weights.length} weights for ${children.length} children`);
    }
  },
  build({ weights }, node) {
    const { children } = node;
    const places = [...children.keys()];
    const chosen = node.slot();
    const { stream } = node;
    return (mind, entering) => {
      if (!entering) return children[mind.slots[chosen]!]!.tick(mind);
      const odds = places.map((place) => weights?.[place]?.(mind.context) ?? 1);
      for (;;) {
        const drawn = mind.unit.battle.stream(stream).weighted(places, (place) => odds[place]!);
        if (drawn === undefined) return node.fail(mind, "no child with a weight above 0 can start");
        mind.slots[chosen] = drawn;
        odds[drawn] = 0;
        const status = children[drawn]!.tick(mind);
        if (status !== FAILURE) return status;
      }
    };
  },
});
