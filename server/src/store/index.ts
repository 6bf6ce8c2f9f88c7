export type { BattleStart, Keeper, Kit, Recording, Reward, Settlement } from "./keeper.ts";
export type { StoreStatus } from "./notices.ts";
export { storeRouter, type StoreRouterOptions } from "./router.ts";
export { openStore, type Store, STORE_DEFAULTS, type StoreOptions } from "./store.ts";
