export { BEHAVIOURS, type Behaviour, type BehaviourName } from "./behaviours.ts";
export { Bot, type BotOptions } from "./bot.ts";
export {
  decide,
  wander,
  type Combatant,
  type Decision,
  type Hazard,
  type Situation,
  type UsableSkill,
} from "./fighter.ts";
export { htmlReport, junitReport, progressLine, textReport } from "./formats.ts";
export type { LoadReport, Moment } from "./report.ts";
export { runLoad, type LoadOptions } from "./run.ts";
export { defineLoad, type LoadScript } from "./script.ts";
export type { Tally } from "./tally.ts";
export type { Metric, Thresholds, Verdict } from "./thresholds.ts";
