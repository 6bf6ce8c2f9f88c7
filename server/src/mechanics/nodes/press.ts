import { buttonField, defineNode, field, RUNNING, SUCCESS } from "../../engine/index.ts";

export const press = defineNode({
  type: "press",
  description:
    "Presses a button, as a player would, and succeeds. The unit's graph decides what comes of it.",
  fields: {
    button: buttonField().describe("One of `settings.buttons`."),
    for: field.duration().prefault(0).describe("How long it holds the button down before it succeeds."),
  },
  subject: "button",
  build(config, node) {
    const bit = 1 << config.button;
    const isOver = node.timer(config.for);
    return (mind, entering) => {
      if (entering) mind.unit.action.press(bit);
      if (isOver(mind, entering)) return SUCCESS;
      mind.unit.action.hold(bit);
      return RUNNING;
    };
  },
});
