export { STORE_DEFAULTS } from "./defaults.ts";
export type { BattleStart, Keeper, Kit, Recording, Reward, Settlement } from "./keeper.ts";
export type { StoreStatus } from "./notices.ts";
export { storeRouter, type StoreRouterOptions } from "./router.ts";
export { openStore, type Store, type StoreOptions } from "./store.ts";
