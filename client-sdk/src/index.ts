export type { Act, BuffChange, Json, RemovalReason, ResultCode } from "../../shared/codes.ts";
export {
  arenaOf,
  inRegion,
  obstaclesIn,
  regionsIn,
  sweep,
  type ArenaData,
  type ClipData,
  type GraphData,
} from "../../shared/motion/index.ts";
export type { OfflinePlayer, PackBundle, RunTerms } from "../../shared/offline.ts";
export type {
  BattlePage,
  HistoryEntry,
  HistoryPage,
  OwnedItem,
  Profile,
  ProfileCode,
  ProfileResult,
  Rating,
  SetProgress,
} from "../../shared/profile.ts";
export { MOST_CHAT, isForCrowds, PROTOCOL_VERSION } from "../../shared/wire/index.ts";
export type {
  Catalog,
  CommandReply,
  EncounterEntry,
  LobbyCode,
  Phase,
  Role,
  SeatTotals,
  TalkCode,
} from "../../shared/wire/index.ts";
export { signInAsGuest, type Guest, type Player } from "./auth.ts";
export type { BattleClient } from "./battle.ts";
export { connect } from "./client.ts";
export type { ConnectOptions, CreateOptions, FrayClient, JoinOptions } from "./client.ts";
export type { NetworkConditions } from "./delay-line.ts";
export { FrayError, type FrayErrorCode } from "./errors.ts";
export type { TokenSource } from "./http.ts";
export { OfflineBattle, type OfflineOptions, playOffline } from "./offline.ts";
export type { PageOptions, ProfileClient } from "./profile.ts";
export type { Party, QueueOptions } from "./queue.ts";
export type * from "./types.ts";
