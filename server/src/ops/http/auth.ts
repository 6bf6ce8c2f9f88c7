import express, { type Router } from "express";
import { z } from "zod";
import { Refusal, type Identity } from "../../rooms/index.ts";
import type { Metrics } from "../metrics.ts";
import { MAX_NAME_LENGTH } from "../names.ts";
import { may } from "../roles.ts";
import type { Settings } from "../settings.ts";
import type { Tickets } from "../tickets.ts";
import type { Tokens } from "../tokens.ts";
import { addressKey, identityOf, rateLimit, requires, tokenOf, type Authorize } from "./guard.ts";

const signInBody = z.object({ name: z.string().nullish() }).default({});

export interface AuthParts {
  settings: Settings;
  tokens: Tokens;
  tickets: Tickets;
  /** For those who may play. */
  authenticate(token: string | undefined): Promise<Identity>;
  authorize: Authorize;
  metrics: Metrics;
}

/** Reads a small JSON body, whatever type it claims to be: `curl -d` claims a form. */
export function jsonBody(settings: Pick<Settings, "maxBodyBytes">): express.RequestHandler {
  return express.json({ limit: settings.maxBodyBytes, type: () => true, inflate: false });
}

export function authRoutes({ settings, tokens, tickets, authorize, metrics }: AuthParts): Router {
  const limit = rateLimit("signInRate", "sign-ins from one address", settings.signInsPerMinute, metrics);
  const router = express.Router();

  router.post("/auth/guest", jsonBody(settings), async (request, response) => {
    const token = tokenOf(request);
    const verified = token ? tokens.verify(token, { renewing: true }) : Promise.resolve(null);
    const byAdmin = await verified.then(
      (bearer) => !!bearer && may(bearer.role, "administer"),
      () => false,
    );
    if (!byAdmin) await limit(addressKey(request.ip), response);
    if (!byAdmin && !settings.guests)
      throw new Refusal("forbidden", "guests are switched off; sign in with an account");
    const bearer = await verified;

    const body = signInBody.safeParse(request.body);
    const name = body.data?.name?.trim();
    if (!body.success || [...(name ?? "")].length > MAX_NAME_LENGTH) {
      throw new Refusal("badOptions", `"name" must be text of at most ${MAX_NAME_LENGTH} characters`);
    }
    const old = bearer?.kind ? bearer : null;
    const kind = byAdmin ? "bot" : "guest";
    const signed = await tokens.sign({ role: "player", kind, id: old?.id, name: name || old?.name });
    response.set("Cache-Control", "no-store").json(signed);
  });

  // The SDK begins here, and this tells a ticket's holder nothing that the ticket does not.
  const holder: Authorize = async (token, permission) =>
    (await tickets.read(token))?.identity ?? authorize(token, permission);
  router.get("/auth/me", requires("play", holder), (request, response) => {
    response.json(identityOf(request));
  });
  return router;
}
