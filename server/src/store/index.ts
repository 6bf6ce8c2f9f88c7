export type { BattleStart, Keeper, Kit, Recording, Reward, Settlement } from "./keeper.ts";
