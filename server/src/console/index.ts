export {
  type ConsoleCommand,
  ConsoleError,
  type ConsolePlugin,
  defineCommand,
  definePlugin,
  type Parameter as CommandParameter,
  type Reply as CommandReply,
} from "./command.ts";
export { complete, type Completion } from "./complete.ts";
export { type LineResult, runLine } from "./execute.ts";
export { arg } from "./parameters.ts";
export { commandsOf } from "./registry.ts";
export { SCENARIO_SEED, Session, type SessionOptions } from "./session.ts";
export { trainingLines } from "./training.ts";
export { describeHit, describeStat } from "./why.ts";
