export * from "./angles.ts";
export * from "./arena.ts";
export * from "./body.ts";
export * from "./collision.ts";
export * from "./graph.ts";
export * from "./mover.ts";
export * from "./shape.ts";
export * from "./snapshot.ts";
