export type { NodeReport } from "./cluster.ts";
export { createFray, type Fray, type FrayOptions } from "./embed.ts";
export { startServer, type FrayServer } from "./server.ts";
export type { SettingsInput } from "./settings.ts";
export type { TokenRequest } from "./tokens.ts";
export type { ChatFilter, ChatLine } from "../rooms/index.ts";
