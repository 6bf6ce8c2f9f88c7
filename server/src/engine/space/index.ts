export { headingTo } from "../../../../shared/motion/index.ts";
export { type ArenaConfig, arenaSection } from "./arena.ts";
export { ARENA_LIMITS, type Figure, pathField } from "./figures.ts";
export { type LegendEntry, mapField, type MapSpec } from "./map-field.ts";
export { canBeDisplaced, face, launch, push } from "./displace.ts";
export { extentOf, inShape, shapeFields } from "./shapes.ts";
export { Space } from "./space.ts";
