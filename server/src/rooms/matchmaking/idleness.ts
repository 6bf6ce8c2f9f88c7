// Which battle gives way when the node is full or overloaded, and another is wanted.
import { NodeFull } from "../refusal.ts";

/** The node's thread is what is full, so only a battle that runs would make space. */
export class NodeBusy extends NodeFull {}

/** A battle that has been played must be left alone for this long. */
const ABANDONED_SECONDS = 120;

export interface Idleness {
  /** Since it was last played, or if it never was, since a player last came or it began. */
  seconds: number;
  played: boolean;
  /** Someone has had a real part in it, and so may be waiting for a reward. */
  owes: boolean;
  /** It is a private match whose host is waiting for others. */
  lobby: boolean;
  /** How many rooms its players have, or their addresses: the least of them. */
  rooms: number;
}

/**
 * The idle battle of whoever has the most rooms, and of those the one that has been idle longest. A new one has
 * `graceSeconds` for its players to come and begin. A lobby has them only against another lobby, and only if it
 * is all that its host has.
 */
export function idlest<Battle extends { idleness: Idleness }>(
  battles: Battle[],
  graceSeconds: number,
  forLobby: boolean,
): Battle | undefined {
  const mayGo = ({ seconds, played, owes, lobby, rooms }: Idleness): boolean => {
    if (played) return !owes && seconds >= ABANDONED_SECONDS;
    return seconds >= graceSeconds || (lobby && (!forLobby || rooms > 1));
  };
  return battles
    .map((battle) => ({ battle, ...battle.idleness }))
    .filter(mayGo)
    .sort((a, b) => b.rooms - a.rooms || b.seconds - a.seconds)[0]?.battle;
}
