export { identify } from "./matchmaking/admission.ts";
export { catalogOf } from "./sync/catalog.ts";
export { createRooms, type Rooms } from "./create-rooms.ts";
export { GuardedRoom } from "./guarded-room.ts";
export * from "./host.ts";
export { Projection } from "./sync/projection/projection.ts";
export type { Viewer } from "./sync/projection/viewer.ts";
export { moving, NodeFull, Refusal } from "./refusal.ts";
export { scheduler } from "./scheduler.ts";
