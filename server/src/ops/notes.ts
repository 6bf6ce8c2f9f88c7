import { matchMaker } from "@colyseus/core";
import type { Notes } from "../store/index.ts";

/** The store's notes, kept in the presence that the nodes share. */
export function notesInPresence(realm: string): Notes {
  return {
    realm,
    async put(key, value, seconds) {
      // Colyseus's Redis presence resolves with the error.
      const answer: unknown = await matchMaker.presence.setex(key, value, seconds);
      if (answer instanceof Error) throw answer;
    },
    get: async (key) => (await matchMaker.presence.get(key)) as string | null,
  };
}
