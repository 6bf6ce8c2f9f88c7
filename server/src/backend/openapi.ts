import { z } from "zod";
import { FRAY_VERSION } from "../replay/version.ts";
import * as schemas from "./schemas.ts";

const SCHEMAS = {
  MatchRequest: schemas.matchSchema,
  PlayerRequest: schemas.playerSchema,
  SignalRequest: schemas.signalSchema,
  MadeMatch: schemas.madeMatchSchema,
  SeatTicket: schemas.seatTicketSchema,
  PlayerResult: schemas.playerResultSchema,
  MatchResult: schemas.matchResultSchema,
  MatchStatus: schemas.matchStatusSchema,
  ResultsPage: schemas.resultsPageSchema,
  MatchEnded: schemas.matchEndedSchema,
  Refusal: schemas.refusalSchema,
};
type SchemaName = keyof typeof SCHEMAS;

interface Route {
  method: "get" | "post" | "delete";
  path: string;
  summary: string;
  body?: SchemaName;
  query?: z.ZodObject;
  reply?: SchemaName;
  /** What each status means, beside those that any route may give. */
  answers: Record<number, string>;
}

const NO_MATCH = { 404: "There is no such match." };
const MISTAKES = { 422: "The request has mistakes, which `problems` lists. Nothing was changed." };

/** The server's routes are mounted from this table too. */
export const ROUTES = {
  createMatch: {
    method: "post",
    path: "/matches",
    summary: "Makes a match, and a ticket for each of its players.",
    body: "MatchRequest",
    reply: "MadeMatch",
    answers: {
      201: "It was made.",
      200: "It had been made with this body.",
      409: "Its id has another body.",
      ...MISTAKES,
    },
  },
  getMatch: {
    method: "get",
    path: "/matches/{id}",
    summary: "Tells how a match stands.",
    reply: "MatchStatus",
    answers: { 200: "Its status, and its result if it is over.", ...NO_MATCH },
  },
  endMatch: {
    method: "delete",
    path: "/matches/{id}",
    summary: "Cancels a match that is waiting, and ends one that is running.",
    reply: "MatchStatus",
    answers: { 200: "It is over.", ...NO_MATCH },
  },
  addPlayer: {
    method: "post",
    path: "/matches/{id}/players",
    summary: "Fills a free seat, or renews the ticket of a player who has one.",
    body: "PlayerRequest",
    reply: "SeatTicket",
    answers: {
      201: "They have been given a seat.",
      200: "They had a seat, and their character is unchanged.",
      409: "No seat is free, they have been removed, or the match is over.",
      ...NO_MATCH,
      ...MISTAKES,
    },
  },
  removePlayer: {
    method: "delete",
    path: "/matches/{id}/players/{player}",
    summary: "Removes a player for good.",
    answers: { 204: "They are out.", 404: "There is no such match or player.", 409: "The match is over." },
  },
  signal: {
    method: "post",
    path: "/matches/{id}/signals",
    summary: "Raises the event `signal` in the battle.",
    body: "SignalRequest",
    answers: { 204: "It was raised, and is stored.", 409: "The match is over.", ...NO_MATCH, ...MISTAKES },
  },
  results: {
    method: "get",
    path: "/results",
    summary: "Lists results in the order in which they were stored, with none skipped.",
    query: schemas.resultsQuerySchema,
    reply: "ResultsPage",
    answers: {
      200: "The next results.",
      409: "The store has fewer results than the cursor has seen.",
      410: "Results after the cursor have been deleted.",
      ...MISTAKES,
    },
  },
} satisfies Record<string, Route>;

const uri = (name: string): string => `#/components/schemas/${name}`;
const json = (name: SchemaName): object => ({
  content: { "application/json": { schema: { $ref: uri(name) } } },
});

const AS_SENT = {
  io: "input",
  override({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
    // These are for the editors of packs.
    delete jsonSchema.kind;
    delete jsonSchema.section;
  },
} as const;

function components(): object {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SCHEMAS)) registry.add(schema, { id });
  const converted = Object.entries(z.toJSONSchema(registry, { ...AS_SENT, uri }).schemas);
  return Object.fromEntries(
    converted.map(([name, { $schema: _draft, $id: _id, ...schema }]) => [name, schema]),
  );
}

function operation(operationId: string, { path, summary, body, query, reply, answers }: Route): object {
  const inPath = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = Object.entries((query && z.toJSONSchema(query, AS_SENT).properties) ?? {}).map(
    ([name, schema]) => ({ name, in: "query", schema }),
  );
  const all = {
    ...answers,
    ...(body && {
      400: "The body is not a JSON object.",
      413: `The body is larger than ${schemas.BACKEND_LIMITS.bodyBytes} bytes.`,
    }),
    401: "The token is missing or not valid.",
    403: "The token is not of the `service` or the `admin` role.",
    503: "The server is full, or something is out of reach. Repeat the call.",
  };
  const responses = Object.entries(all).map(([status, description]) => {
    const shape = Number(status) >= 400 ? "Refusal" : reply;
    return [status, { description, ...(shape && json(shape)) }];
  });
  return {
    operationId,
    summary,
    parameters: [...inPath, ...inQuery],
    ...(body && { requestBody: { required: true, ...json(body) } }),
    responses: Object.fromEntries(responses),
  };
}

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries(ROUTES))
    (paths[route.path] ??= {})[route.method] = operation(name, route);
  const headers = ["webhook-id", "webhook-timestamp", "webhook-signature"];
  const matchEnded = {
    operationId: "matchEnded",
    summary: "A battle has ended. It is signed as Standard Webhooks has it, and is posted at least once.",
    security: [],
    parameters: headers.map((name) => ({ name, in: "header", required: true, schema: { type: "string" } })),
    requestBody: { required: true, ...json("MatchEnded") },
    responses: { "2XX": { description: "It was taken. After any other answer it is posted again." } },
  };
  return {
    openapi: "3.1.0",
    info: { title: "Fray, for a studio's backend", version: FRAY_VERSION },
    security: [{ token: [] }],
    paths,
    webhooks: { "match.ended": { post: matchEnded } },
    components: { schemas: components(), securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
