import {
  defineNode,
  face,
  field,
  HEADINGS,
  headingX,
  headingY,
  RUNNING,
  SUCCESS,
} from "../../engine/index.ts";

export const lookAround = defineNode({
  type: "lookAround",
  description: "Stands and turns this way and that, and succeeds after a time.",
  fields: {
    for: field.duration().prefault("2s").describe("How long it keeps watch."),
    every: field.duration().prefault("700ms").describe("How long each look lasts."),
  },
  build(config, node) {
    const isOver = node.timer(config.for);
    const hasLooked = node.timer(config.every);
    return (mind, entering) => {
      if (isOver(mind, entering)) return SUCCESS;
      const { unit } = mind;
      if (hasLooked(mind, entering) && unit.can("move") && !unit.action.busy) {
        hasLooked(mind, true);
        const { x, y, facing } = unit.body;
        const heading = facing + HEADINGS / 4 + unit.battle.stream("lookAround").below(HEADINGS / 2);
        face(unit, x + headingX(heading), y + headingY(heading));
      }
      return RUNNING;
    };
  },
});
