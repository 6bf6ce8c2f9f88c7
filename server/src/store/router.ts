import express, {
  type ErrorRequestHandler,
  type Request,
  type RequestHandler,
  type Response,
  type Router,
} from "express";
import { z } from "zod";
import { type Profile, PROFILE_PATHS, type ProfileRefusal } from "../../../shared/profile.ts";
import type { LoadedPack } from "../content/index.ts";
import { may, roleIn } from "../ops/roles.ts";
import { classesOf, viewProfile } from "./profile-view.ts";
import type { ItemChange } from "./profiles.ts";
import type { Store } from "./store.ts";
import { StoreUnavailable } from "./thread.ts";
import { BUDGET, PlayerTurns } from "./player-turns.ts";

export interface StoreRouterOptions {
  store: Store;
  /** Today's pack. */
  pack(): LoadedPack;
  /** Whose token the request carries. Requests reach the router only once that is checked. */
  identify(request: Request): { id: string; role: string };
}

const STATUSES: Record<ProfileRefusal, number> = {
  badRequest: 400,
  unauthorized: 401,
  forbidden: 403,
  notFound: 404,
  notOwned: 404,
  retired: 409,
  unknownClass: 422,
  tooFast: 429,
  unavailable: 503,
};

const rowId = z.string().regex(/^[\w.-]{1,120}$/);
const itemBody = z.object({ id: z.string() });
const classBody = z.object({ class: z.string() });
const pageQuery = z.object({
  battle: rowId.optional(),
  limit: z.coerce.number().int().min(1).max(100).default(20),
  before: z
    .string()
    .regex(/^\d{1,15}:[\w-]{1,100}$/)
    .transform((cursor) => ({
      startedAt: parseInt(cursor, 10),
      battle: cursor.slice(cursor.indexOf(":") + 1),
    }))
    .optional(),
});

function refuse(response: Response, code: ProfileRefusal): void {
  if (code === "tooFast") response.set("Retry-After", String(BUDGET.duration));
  response.status(STATUSES[code]).json({ code, data: null });
}

const answerFailure: ErrorRequestHandler = (error: { status?: number }, _request, response, next) => {
  if (error instanceof StoreUnavailable) refuse(response, "unavailable");
  else if (error instanceof z.ZodError || (error.status ?? 500) < 500) refuse(response, "badRequest");
  else next(error);
};

/** The profile and replay API. No call names a player: each acts on the profile of its own token. */
export function storeRouter({ store, pack, identify }: StoreRouterOptions): Router {
  const { thread } = store;
  const turns = new PlayerTurns();

  const staffOnly: RequestHandler = (request, response, next) => {
    if (may(roleIn(identify(request).role), "direct")) next();
    else refuse(response, "forbidden");
  };

  function call(
    handle: (player: string, request: Request) => Promise<object | ProfileRefusal>,
  ): RequestHandler {
    return async (request, response) => {
      const player = identify(request).id;
      const data = await turns.run(player, async () =>
        store.status().reachable ? handle(player, request) : "unavailable",
      );
      response.set("Cache-Control", "no-store");
      if (typeof data === "string") refuse(response, data);
      else if (data instanceof Uint8Array)
        response.attachment(`${String(request.params.id)}.replay`).send(Buffer.from(data));
      else response.json({ code: "ok", data });
    };
  }

  async function profileOf(player: string): Promise<Profile> {
    // Taken before the read and checked after it, loot that is committed meanwhile shows exactly once.
    const pending = store.pendingLoot(player);
    const stored = await thread.call("profile", player, "all");
    for (const { id } of stored.items) pending.delete(id);
    store.kits.remember(player, stored);
    await turns.charge(player, stored.items.length);
    const ratings = await thread.call("ratings", player);
    return { id: player, ...viewProfile(stored, pack().pack), ratings, pending: [...pending.values()] };
  }

  function itemCall(action: ItemChange["action"]): RequestHandler {
    return call(async (player, request) => {
      const { id } = itemBody.parse(request.body);
      const template = rowId.safeParse(id).success ? await thread.call("templateOf", player, id) : undefined;
      if (template === undefined) return "notOwned";
      const { items } = pack().pack;
      const slot = items.get(template)?.slot;
      if (action === "equip" && slot === undefined) return "retired";
      const rivals = items.list.filter((item) => item.slot === slot).map((item) => item.id);
      return (await thread.call("changeItem", player, { id, action, rivals }))
        ? profileOf(player)
        : "notOwned";
    });
  }

  const chooseClass = call(async (player, request) => {
    const chosen = classBody.parse(request.body).class;
    if (!classesOf(pack().pack).some(({ id }) => id === chosen)) return "unknownClass";
    await thread.call("setClass", player, chosen);
    return profileOf(player);
  });

  const downloadReplay = call(async (_player, request) => {
    const id = rowId.safeParse(request.params.id).data;
    return (id && (await store.replay(id))) || "notFound";
  });

  const paths = [PROFILE_PATHS.profile, PROFILE_PATHS.replays];
  const inventory = (["profile", "class", "equip", "unequip", "discard"] as const).map(
    (name) => PROFILE_PATHS[name],
  );
  return express
    .Router()
    .use(paths, express.json({ limit: "2kb" }))
    .use(PROFILE_PATHS.replays, staffOnly)
    .all(inventory, (_request, response, next) => (store.profiles ? next() : refuse(response, "notFound")))
    .get(PROFILE_PATHS.profile, call(profileOf))
    .put(PROFILE_PATHS.class, chooseClass)
    .post(PROFILE_PATHS.equip, itemCall("equip"))
    .post(PROFILE_PATHS.unequip, itemCall("unequip"))
    .post(PROFILE_PATHS.discard, itemCall("discard"))
    .get(
      PROFILE_PATHS.history,
      call((player, { query }) => thread.call("history", player, pageQuery.parse(query))),
    )
    .get(
      PROFILE_PATHS.replays,
      call((_player, { query }) => thread.call("replays", pageQuery.parse(query))),
    )
    .get(`${PROFILE_PATHS.replays}/:id`, downloadReplay)
    .use(paths, answerFailure);
}
