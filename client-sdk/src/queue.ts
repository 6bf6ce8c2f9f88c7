import { PROTOCOL_VERSION, QUEUE_ROOM, type QueueMessages } from "../../shared/wire/index.ts";
import { FrayError } from "./errors.ts";
import { closeError, sayGoodbye } from "./link.ts";
import type { Matchmaker } from "./socket.ts";

/** Friends who queue as one. It is in the queue once it has `size` players, whose names are in `players`. */
export type Party = QueueMessages["party"];

export interface QueueOptions {
  /** It may be left out with a party's code. */
  encounter?: string;
  /** `partySize` alone makes a party, and `party`, its code, alone joins one. With both, whoever is first makes it. */
  party?: string;
  partySize?: number;
  onParty?: (party: Party) => void;
  class?: string;
  /** The match waits for `battle.ready()`. */
  loading?: boolean;
  /** Aborting leaves the queue, and the call rejects as `cancelled`. */
  signal?: AbortSignal;
  onWaiting?: (players: number, needed: number) => void;
}

/** A node that shuts down closes its queues; the player then queues again, on another. */
const MOST_REQUEUES = 5;
/** A queue says nothing while nobody comes, so it is pinged. No answer within this long is a lost connection. */
const PING_MS = 5000;

const cancelled = (): FrayError => new FrayError("cancelled", "The wait for a match was cancelled");
const lost = (): FrayError => new FrayError("network", "The connection to the queue was lost");

/** Waits in an encounter's queue, and gives the id of the room that holds a seat for this player. */
export async function waitForMatch(matchmaker: Matchmaker, asked: QueueOptions): Promise<string> {
  let options = asked;
  const onParty = (party: Party): void => {
    // With all three the party forms again in the next queue, whoever gets there first.
    options = { ...asked, encounter: party.encounter, party: party.code, partySize: party.size };
    asked.onParty?.(party);
  };
  const wait = (): Promise<string | FrayError> => waitInQueue(matchmaker, { ...options, onParty });
  for (let requeues = 0; ; requeues++) {
    // A node can shut down between giving a place in its queue and the socket's opening.
    const result = await wait().catch((error: FrayError) =>
      error.code === "network" ? wait() : Promise.reject(error),
    );
    if (typeof result === "string") return result;
    if (!result.retryable || requeues === MOST_REQUEUES) throw result;
  }
}

/** Gives the match's room id, or why the queue closed before there was one. */
async function waitInQueue(matchmaker: Matchmaker, options: QueueOptions): Promise<string | FrayError> {
  const { encounter, party, partySize, signal, onWaiting, onParty } = options;
  if (signal?.aborted) throw cancelled();
  // With the class, so that a wrong one is refused now and not once an opponent is waiting.
  const joining = matchmaker.joinOrCreate(QUEUE_ROOM, {
    encounter,
    class: options.class,
    party,
    partySize,
    protocol: PROTOCOL_VERSION,
  });
  const socket = await matchmaker.open(joining, async (joined) => joined);
  const waiting = new AbortController();
  let pings: ReturnType<typeof setInterval> | undefined;
  try {
    return await new Promise<string | FrayError>((resolve, reject) => {
      const cancel = (): void => reject(cancelled());
      if (signal?.aborted) return cancel();
      signal?.addEventListener("abort", cancel, { signal: waiting.signal });
      let heard = -1;
      pings = setInterval(() => {
        if (socket.bytesReceived === heard) return resolve(lost());
        heard = socket.bytesReceived;
        socket.ping(() => undefined);
      }, PING_MS);
      socket.listen({
        patched: () => undefined,
        message(type, payload) {
          if (type === "match") resolve((payload as QueueMessages["match"]).roomId);
          if (type === "party") onParty?.(payload as Party);
          if (type !== "waiting") return;
          const { players, needed } = payload as QueueMessages["waiting"];
          onWaiting?.(players, needed);
        },
        closed: (code) => resolve(closeError(code) ?? lost()),
      });
    });
  } finally {
    waiting.abort();
    clearInterval(pings);
    void sayGoodbye(socket);
  }
}
