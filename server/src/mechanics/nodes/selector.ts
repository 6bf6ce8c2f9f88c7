import { childrenField, defineNode, FAILURE } from "../../engine/index.ts";

export const selector = defineNode({
  type: "selector",
  description:
    "Tries its children from the first on every tick and gives the first result that is not a failure. " +
    "A lower child that was running is halted.",
  fields: { children: childrenField("The branches, most urgent first.") },
  children: (config) => config.children,
  build(_config, node) {
    const { children } = node;
    const chosen = node.slot();
    return (mind) => {
      for (let index = 0; index < children.length; index++) {
        const status = children[index]!.tick(mind);
        if (status === FAILURE) continue;
        const before = mind.slots[chosen]! | 0;
        if (before > index) children[before]!.halt(mind);
        mind.slots[chosen] = index;
        return status;
      }
      return FAILURE;
    };
  },
});
