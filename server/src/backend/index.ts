// `fray-battle-server/backend`: all that a studio's backend needs. It loads nothing of the server.
export { type Backend, BackendError, type Mistake } from "./api.ts";
export { type BackendOptions, connectBackend } from "./client.ts";
export type {
  MadeMatch,
  MatchEnded,
  MatchRequest,
  MatchResult,
  MatchStatus,
  PlayerRequest,
  PlayerResult,
  ResultsPage,
  ResultsQuery,
  SeatTicket,
  SignalRequest,
} from "./schemas.ts";
