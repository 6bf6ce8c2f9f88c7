export * from "./catalog.ts";
export * from "./checksum.ts";
export * from "./events.ts";
export type { CastMessage, Input, JoinOptions } from "./messages.ts";
export { inputToList } from "./input-list.ts";
export * from "./mode.ts";
export * from "./protocol.ts";
export * from "./reading.ts";
export * from "./state.ts";
