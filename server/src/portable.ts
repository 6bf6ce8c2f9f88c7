// The package's `/engine`, and its main entry in a browser: all that runs without Node.

export * from "./engine/index.ts";
export * from "./console/index.ts";
// The engine has one too, whose plug-ins have no commands.
export { definePlugin } from "./console/index.ts";
export { builtIns } from "./mechanics/index.ts";
