export { identify } from "./admission.ts";
export { catalogOf } from "./catalog.ts";
export { createRooms, type Rooms } from "./create-rooms.ts";
export { GuardedRoom } from "./guarded-room.ts";
export * from "./host.ts";
export { Projection } from "./projection/projection.ts";
export { NodeFull, Refusal } from "./refusal.ts";
export { scheduler } from "./scheduler.ts";
