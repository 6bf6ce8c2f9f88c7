export { headingTo } from "../../../../shared/motion/index.ts";
export { type ArenaConfig, arenaSection, pathField } from "./arena.ts";
export { canBeDisplaced, face, launch, push } from "./displace.ts";
export { extentOf, inShape, shapeFields } from "./shapes.ts";
export { Space } from "./space.ts";
