export { mindFields, type MindSpawn, mindSpawnFields, routeField, sleepFields } from "./fields.ts";
export { Mind, type Note, think } from "./mind.ts";
export {
  type Behavior,
  childField,
  childrenField,
  defineNode,
  nodeFields,
  nodeSchema,
  type NodeSite,
  NodeSource,
  type NodeType,
} from "./node-type.ts";
export { explainTree, type NodeMention, type NodeState, treeNodeId, type TreeReport } from "./report.ts";

export { sees, Sighting } from "./sighting.ts";
export { MAX_TREE_DEPTH, MAX_TREE_NODES, type TreeConfig, treeSection } from "./tree.ts";
export { FAILURE, RUNNING, type Status, SUCCESS, type TreeNode } from "./tree-node.ts";
export type { Progress, Walker } from "./walker.ts";
