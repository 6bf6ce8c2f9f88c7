export { type PoseCondition, type PoseConfig, poseSection } from "./config.ts";
