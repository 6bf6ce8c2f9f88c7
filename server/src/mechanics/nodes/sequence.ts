import { childrenField, defineNode, SUCCESS } from "../../engine/index.ts";

export const sequence = defineNode({
  type: "sequence",
  description: "Runs its children in turn until one fails. It resumes at the child that is running.",
  fields: { children: childrenField("What to do, in order.") },
  children: (config) => config.children,
  build(_config, node) {
    const { children } = node;
    const current = node.slot();
    return (mind, entering) => {
      for (let index = entering ? 0 : mind.slots[current]! | 0; index < children.length; index++) {
        const status = children[index]!.tick(mind);
        if (status === SUCCESS) continue;
        mind.slots[current] = index;
        return status;
      }
      return SUCCESS;
    };
  },
});
