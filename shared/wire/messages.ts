// Everything that a client sends. Clients import only the types, so zod stays out of their bundles.
import { z } from "zod";
import { inputFromList } from "./input-list.ts";
import { MOST_COMMAND } from "./protocol.ts";
import type { Json } from "../codes.ts";

const id = z.string().min(1).max(200);
const tick = z.uint32();
const axis = z.number().min(-1).max(1);
const buttons = z.int().min(0).max(0x7fffffff);
const coordinate = z.number().min(-10_000).max(10_000);

export const joinOptions = z.object({
  /** Checked if given, so that a stock client may leave it out. */
  protocol: z.int().optional(),
  encounter: id.optional(),
  class: id.optional(),
  team: z.int().min(0).max(255).optional(),
  spectate: z.boolean().optional(),
  /** With `create`: only those who know the room's code can join. */
  private: z.boolean().optional(),
  /** With `create`: a private room that waits until its host starts it. */
  lobby: z.boolean().optional(),
  /** The player is not ready until they send `ready`. */
  loading: z.boolean().optional(),
  /** With `joinOrCreate`: the key from a battle's `reward`. All who give the same one meet in a lobby. */
  rematch: id.optional(),
  /** In a queue: a party's code, in any case, and how many are in it. The size alone makes a party with a new code. */
  party: z.string().trim().toUpperCase().min(1).max(64).optional(),
  partySize: z.int().min(1).optional(),
  /** With `joinById`: the first session of the client that is coming back. It gives way to any newer client. */
  resumes: id.optional(),
});
export type JoinOptions = z.infer<typeof joinOptions>;

export const inputMessage = z.compile(
  z.object({
    /** Echoed in the seat's `ack`. */
    seq: z.uint32().default(0),
    /** The first tick in which it should count. 0 is the next one. */
    tick: tick.default(0),
    /** The tick on the player's screen. 0 asks for no rewind. */
    view: tick.default(0),
    x: axis.default(0),
    y: axis.default(0),
    presses: buttons.default(0),
    held: buttons.default(0),
  }),
);
/** The same, in either of its forms. */
export const anyInput = z.compile(z.preprocess(inputFromList, inputMessage));
export type Input = z.output<typeof inputMessage>;

export const castMessage = z.compile(
  z.object({
    skill: id,
    target: z.uint32().optional(),
    x: coordinate.optional(),
    y: coordinate.optional(),
    view: tick.default(0),
  }),
);
export type CastMessage = z.input<typeof castMessage>;

/** As the journal will give it back, so that a replay sees what the battle saw. */
const json = z.unknown().transform((value, context): Json => {
  try {
    const text = JSON.stringify(value ?? {});
    if (text.length <= MOST_COMMAND) return JSON.parse(text) as Json;
  } catch {
    // Not JSON, such as a 64-bit number.
  }
  context.addIssue(`at most ${MOST_COMMAND} characters of JSON`);
  return z.NEVER;
});

export const commandMessage = z.object({ name: id, message: json.prefault({}) });

export const readyMessage = z.object({ ready: z.boolean().default(true) }).nullish();

export const removeMessage = z.object({ seat: z.uint32() });

export const followMessage = z.object({ seat: z.uint32() });
export const chatMessage = z.object({ text: z.string(), to: z.enum(["team", "all"]).default("team") });

export const pingMessage = z.object({ x: coordinate, y: coordinate });

export const echoMessage = z.uint32();

export const consoleMessage = z.object({ line: z.string().max(1000) });
