// Who plays with and against whom. It knows no room and no clock.

/** A player alone, or a party. */
export interface Entry {
  size: number;
  rating: number;
  /** How far from its own rating it will look by now. */
  window: number;
}

/** A step of the search is a few microseconds, and a long line must not hold up a tick. */
const STEPS_PER_PAUSE = 100;

const playersIn = (entries: Entry[]): number => entries.reduce((sum, { size }) => sum + size, 0);

/** The entries of one size, by rating. Equal ones stay in the order in which they came. */
class Ladder<E extends Entry> {
  readonly rungs: E[] = [];

  /** The index of the first whose rating is not below this. */
  from(rating: number): number {
    let [low, high] = [0, this.rungs.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.rungs[middle]!.rating < rating) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Those within the anchor's window, among which are the `count` nearest. */
  around(anchor: E, count: number): E[] {
    const at = this.from(anchor.rating);
    return this.rungs
      .slice(Math.max(0, at - count), at + count + 1)
      .filter((entry) => entry !== anchor && Math.abs(entry.rating - anchor.rating) <= anchor.window);
  }

  remove(entry: E): void {
    this.rungs.splice(this.rungs.indexOf(entry, this.from(entry.rating)), 1);
  }
}

/** The entries that fill exactly this many seats, from as near the list's start as may be. */
function fill<E extends Entry>(seats: number, candidates: E[]): E[] | undefined {
  const ways: (E[] | undefined)[] = [[]];
  for (const entry of candidates) {
    if (ways[seats]) break;
    for (let sum = seats; sum >= entry.size; sum--) {
      const rest = ways[sum - entry.size];
      if (rest) ways[sum] ??= [...rest, entry];
    }
  }
  return ways[seats];
}

/** Fills the team at `home` around the anchor, and then the others. */
function lineUp<E extends Entry>(
  anchor: E,
  home: number,
  seats: number[],
  candidates: E[],
): E[][] | undefined {
  const teams = seats.map((_, at): E[] => (at === home ? [anchor] : []));
  for (const at of new Set([home, ...seats.keys()])) {
    const chosen = fill(seats[at]! - (at === home ? anchor.size : 0), candidates);
    if (!chosen) return undefined;
    teams[at]!.push(...chosen);
    candidates = candidates.filter((entry) => !chosen.includes(entry));
  }
  return teams;
}

/** Swaps entries of one size between two teams wherever that brings their mean ratings closer. */
function evenOut(teams: Entry[][], seats: number[]): void {
  const mean = (at: number): number =>
    teams[at]!.reduce((sum, { size, rating }) => sum + size * rating, 0) / seats[at]!;
  teams.forEach((ours, we) => {
    teams.slice(0, we).forEach((theirs, they) => {
      let gap = mean(we) - mean(they);
      for (const i of ours.keys()) {
        for (const j of theirs.keys()) {
          const [a, b] = [ours[i]!, theirs[j]!];
          const after = gap + a.size * (b.rating - a.rating) * (1 / seats[we]! + 1 / seats[they]!);
          if (a.size === b.size && Math.abs(after) < Math.abs(gap)) [ours[i], theirs[j], gap] = [b, a, after];
        }
      }
    });
  });
}

/**
 * Gives matches as lists of teams, for teams of these numbers of seats, and now and then null as a place to pause.
 * Each entry in turn, the longest waiting first, takes those nearest to it in rating, within its window.
 */
export function* lineups<E extends Entry>(entries: E[], seats: number[]): Generator<E[][] | null> {
  const total = seats.reduce((sum, count) => sum + count, 0);
  if (playersIn(entries) < total) return;
  const ladders = new Map<number, Ladder<E>>();
  for (const entry of entries.toSorted((a, b) => a.rating - b.rating)) {
    if (!ladders.has(entry.size)) ladders.set(entry.size, new Ladder());
    ladders.get(entry.size)!.rungs.push(entry);
  }
  const homes = [...new Set(seats)].map((count) => seats.indexOf(count));
  const matched = new Set<E>();
  let steps = 0;
  for (const anchor of entries) {
    if (matched.has(anchor)) continue;
    const distance = (entry: E): number => Math.abs(entry.rating - anchor.rating);
    const candidates = [...ladders].flatMap(([size, ladder]) =>
      ladder.around(anchor, Math.floor(total / size)),
    );
    let teams: E[][] | undefined;
    if (anchor.size + playersIn(candidates) >= total) {
      candidates.sort((a, b) => distance(a) - distance(b) || b.window - a.window);
      for (const home of homes) teams ??= lineUp(anchor, home, seats, candidates);
    }
    if (teams) {
      for (const entry of teams.flat()) {
        matched.add(entry);
        ladders.get(entry.size)!.remove(entry);
      }
      evenOut(teams, seats);
    }
    steps += 1 + candidates.length / 10;
    if (!teams && steps < STEPS_PER_PAUSE) continue;
    steps = 0;
    yield teams ?? null;
  }
}
