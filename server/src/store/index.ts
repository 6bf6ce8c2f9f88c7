export { STORE_DEFAULTS } from "./defaults.ts";
export type { Claim, Orphan } from "./custody.ts";
export type { Keeper, Kit, Recording, Reward, Settlement, Tenant } from "./keeper.ts";
export type { Notes } from "./lease.ts";
export { within } from "./patience.ts";
export { LAST_STRIKE, MOST_CRASHES } from "./recording.ts";
export type { StoreStatus } from "./notices.ts";
export { storeRouter, type StoreRouterOptions } from "./router.ts";
export { openStore, type Store, type StoreOptions } from "./store.ts";
