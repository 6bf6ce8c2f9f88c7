import type { Touched } from "./changes.ts";

interface Identified {
  readonly id: number;
}

interface Entry<State, View> {
  readonly view: View;
  /** Null while no object of the state has its id. */
  state: State | null;
}

export const byId = (a: Identified, b: Identified): number => a.id - b.id;

/** Views by id, and the objects of the state that they show. The server may reuse an object for another id. */
export class Roster<State extends Identified, View extends Identified> {
  readonly #byId = new Map<number, Entry<State, View>>();
  readonly #byState = new Map<State, Entry<State, View>>();
  /** Those of which no view could be made yet. */
  #waiting: State[] = [];
  #list: readonly View[] | null = [];

  /** Oldest first. It is replaced, never changed, so a game may hold on to it while it draws. */
  get list(): readonly View[] {
    return (this.#list ??= Array.from(this.#byId.values(), ({ view }) => view).sort(byId));
  }

  get(id: number): View | null {
    return this.#byId.get(id)?.view ?? null;
  }

  /** Lets a view go unannounced. Its id may then be given to a new one. */
  forget(id: number): void {
    if (this.#byId.delete(id)) this.#list = null;
  }

  /** The change that leaves just these in the state. */
  replacedBy(states: readonly State[]): Touched<State> {
    const touched: Touched<State> = new Map(states.map((state) => [state, true]));
    for (const state of [...this.#byState.keys(), ...this.#waiting])
      if (!touched.has(state)) touched.set(state, false);
    return touched;
  }

  /** Has `read` bring each touched view up to date, or make it. Gives the views that have gone. */
  update(touched: Touched<State>, read: (state: State, view: View | null) => View | null): View[] {
    for (const state of this.#waiting.splice(0)) touched.set(state, touched.get(state) ?? true);
    const loose: Entry<State, View>[] = [];
    for (const [state, present] of touched) {
      const before = this.#byState.get(state);
      const here = present ?? before !== undefined;
      if (before && (!here || before !== this.#byId.get(state.id))) {
        this.#byState.delete(state);
        if (before.state === state) before.state = null;
        loose.push(before);
      } else if (before) {
        read(state, before.view);
        continue;
      }
      if (here) this.#bind(state, read);
    }
    const gone = loose.filter((entry) => !entry.state && this.#byId.get(entry.view.id) === entry);
    for (const { view } of gone) this.forget(view.id);
    return gone.map(({ view }) => view).sort(byId);
  }

  #bind(state: State, read: (state: State, view: View | null) => View | null): void {
    let entry = this.#byId.get(state.id);
    const view = read(state, entry?.view ?? null);
    if (!view) return void this.#waiting.push(state);
    if (!entry) {
      this.#byId.set(view.id, (entry = { view, state }));
      this.#list = null;
    }
    entry.state = state;
    this.#byState.set(state, entry);
  }
}
