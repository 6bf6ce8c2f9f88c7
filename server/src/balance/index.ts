export { balancePage } from "./page.ts";
export { simulate, type Simulation, type SimulationOptions } from "./simulate.ts";
export type { Balance } from "./tally.ts";
export { balanceText } from "./text.ts";
