export type { NodeReport } from "./cluster.ts";
export { createFray, type Fray, type FrayOptions } from "./embed.ts";
export { startServer, type FrayServer } from "./server.ts";
export type { SettingsInput } from "./settings.ts";
export type { TokenRequest } from "./tokens.ts";
export type { Authenticate } from "./http/guard.ts";
export type { BattleHandle, BattleHooks, ChatFilter, ChatLine, Identity, Visitor } from "../rooms/index.ts";
