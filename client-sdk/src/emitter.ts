type Listener<Payload> = (payload: Payload) => void;

/** Typed events, the same in Node and in browsers. */
export class Emitter<Events> {
  // Lists are replaced, never changed, so a listener may subscribe or leave while it is being called.
  #listeners: { [Name in keyof Events]?: readonly Listener<Events[Name]>[] } = {};

  /** Listens until the returned function is called. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    this.#listeners[name] = [...(this.#listeners[name] ?? []), listener];
    return () => {
      this.#listeners[name] = this.#listeners[name]?.filter((other) => other !== listener);
    };
  }

  protected emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    for (const listener of this.#listeners[name] ?? []) {
      try {
        listener(payload);
      } catch (error) {
        // The error still surfaces as uncaught, but it cannot leave a patch half applied.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/** The room's messages by type. The prefix keeps a type such as "constructor" from meaning anything to an object. */
export class MessageBoard extends Emitter<Record<`:${string}`, unknown>> {
  post(type: string, payload: unknown): void {
    this.emit(`:${type}`, payload);
  }
}
