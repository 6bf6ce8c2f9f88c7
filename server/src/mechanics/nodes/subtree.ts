import { defineNode, field } from "../../engine/index.ts";

export const subtree = defineNode({
  type: "subtree",
  description: "Runs another tree here. Each use keeps its own progress, cooldowns and `once`.",
  fields: { tree: field.ref("trees").describe("The tree to run.") },
  subject: "tree",
  children: ({ tree }) => [tree.source],
  build(_config, node) {
    const root = node.children[0]!;
    return (mind) => root.tick(mind);
  },
});
