import type {
  MadeMatch,
  MatchRequest,
  MatchStatus,
  PlayerRequest,
  ResultsPage,
  ResultsQuery,
  SeatTicket,
  SignalRequest,
} from "./schemas.ts";

/** What a studio's backend may ask, in the server's process or over HTTP. Each call rejects with a `BackendError`. */
export interface Backend {
  /** The same request with the same `id` gives the same match, with new tickets. */
  createMatch(match: MatchRequest): Promise<MadeMatch>;
  getMatch(id: string): Promise<MatchStatus>;
  /** Cancels a match that is waiting, and ends one that is running. */
  endMatch(id: string): Promise<MatchStatus>;
  /** Fills a free seat. For a player who has a seat, it only gives a new ticket. */
  addPlayer(id: string, player: PlayerRequest): Promise<SeatTicket>;
  /** For good: their client is closed, and no ticket lets them back. */
  removePlayer(id: string, player: string): Promise<void>;
  /** Raises the event `signal`, and resolves once no crash could undo that. */
  signal(id: string, signal: SignalRequest): Promise<void>;
  /** In the order in which they were stored, with none skipped. */
  results(query?: ResultsQuery): Promise<ResultsPage>;
}

export interface Mistake {
  /** Such as `players.0.class`. */
  path: string;
  message: string;
}

export class BackendError extends Error {
  override name = "BackendError";
  /** As in HTTP. With 503 the call may or may not have had its effect, and can be repeated. */
  readonly status: number;
  /** For a 422: every wrong place. */
  readonly problems: Mistake[];

  constructor(status: number, message: string, problems: Mistake[] = [], options?: ErrorOptions) {
    super(message, options);
    this.status = status;
    this.problems = problems;
  }
}
