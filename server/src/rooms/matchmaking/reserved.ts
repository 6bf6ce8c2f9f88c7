// Seats that a server's own code has reserved through Colyseus's `matchMaker`, which may have passed no admission.
import { z } from "zod";
import { joinOptions } from "../../../../shared/wire/messages.ts";
import { may, ROLE_NAMES } from "../../ops/roles.ts";
import type { Identity } from "../host.ts";
import { Refusal } from "../refusal.ts";
import type { PlaceRequest, RoomTicket } from "./admission.ts";

const identitySchema = z.object({
  id: z.string().min(1),
  name: z.string().default("Player"),
  role: z.enum(ROLE_NAMES.filter((role) => may(role, "play"))).catch("player"),
});

const choices = joinOptions.pick({ class: true, team: true, spectate: true, loading: true });

/** What a connection's seat was reserved for, and whether its room has yet to be asked for the place. */
export function requestFor(
  auth: unknown,
  options: RoomTicket,
): { request: PlaceRequest; unclaimed: boolean } {
  const { request } = options;
  // Only the reservation's `auth` says who it is for, since its options may have come from a client.
  if (request && request.identity?.id === (auth as Identity | undefined)?.id && auth)
    return { request: { ...request, identity: auth as Identity }, unclaimed: request.unclaimed === true };
  const identity = identitySchema.safeParse(auth);
  if (!identity.success)
    throw new Refusal(
      "unauthorized",
      "a seat needs a token, or `{ id, name, role }` as its reservation's auth",
    );
  const asked = choices.safeParse(options);
  if (!asked.success) throw new Refusal("badOptions", z.prettifyError(asked.error));
  return { request: { ...asked.data, identity: identity.data as Identity }, unclaimed: true };
}
