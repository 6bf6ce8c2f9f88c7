import type { Battle } from "../battle.ts";
import type { Parts } from "../pack/parts.ts";
import { type Saved, TAG } from "./format.ts";
import { type Kind, kindsOf } from "./kinds.ts";

/** Turns running state into `Saved` values. */
export class Writer {
  /** The instances that have an entry of their own, in the order in which they were met. */
  readonly met: object[] = [];
  readonly things: Saved[] = [];
  readonly fields: Record<string, readonly string[]> = {};
  /** What was met that is not data. */
  readonly lost = new Set<string>();
  private readonly battle: Battle;
  private readonly parts: Parts;
  private readonly kinds: ReadonlyMap<object, Kind>;
  /** For each object whose identity counts, how a second meeting is written. */
  private readonly seen = new Map<object, Saved>();
  private containers = 0;

  constructor(battle: Battle) {
    this.battle = battle;
    this.parts = battle.extended.parts;
    this.kinds = kindsOf(battle).byPrototype;
  }

  /** Writes the entries of all the things that have been met, and of those that they lead to. */
  drain(): void {
    const { met, things } = this;
    while (things.length < met.length) {
      const thing = met[things.length]!;
      things.push(this.instance(thing, this.kinds.get(Object.getPrototypeOf(thing))!));
    }
  }

  /** Gives a value an entry of its own. */
  append(value: object): void {
    this.drain();
    const at = this.met.push(value) - 1;
    this.things[at] = this.write(value, true);
    this.drain();
  }

  /** With `shared`, plain objects and lists keep their identity; maps, sets and instances always do. */
  write(value: unknown, shared: boolean): Saved {
    switch (typeof value) {
      case "number":
        if (value === 0) return Object.is(value, 0) ? 0 : [TAG.number, "-0"];
        return Number.isFinite(value) ? value : [TAG.number, String(value)];
      case "string":
      case "boolean":
        return value;
      case "undefined":
        return [TAG.undefined];
      case "object":
      case "function":
        return value === null ? null : (this.seen.get(value) ?? this.object(value, shared));
      default:
        return this.lose(`a ${typeof value}`);
    }
  }

  private object(value: object, shared: boolean): Saved {
    if (Array.isArray(value)) return this.list(this.open(TAG.list, value, shared), value, shared);
    const prototype = Object.getPrototypeOf(value);
    const kind = this.kinds.get(prototype);
    if (kind?.thing) return this.remember(value, [TAG.thing, this.met.push(value) - 1]);
    if (kind) {
      this.remember(value, [TAG.again, this.containers++]);
      return this.instance(value, kind);
    }
    const place = this.parts.placeOf(value);
    if (place !== undefined) return this.remember(value, [TAG.part, place]);
    if (prototype === Object.prototype || prototype === null) {
      const saved = this.open(TAG.object, value, shared);
      for (const key in value) saved.push(key, this.write((value as Record<string, unknown>)[key], shared));
      return saved;
    }
    if (prototype === Map.prototype) {
      const saved = this.open(TAG.map, value, true);
      for (const [key, inner] of value as Map<unknown, unknown>)
        saved.push(this.write(key, shared), this.write(inner, shared));
      return saved;
    }
    const tag = ITERABLES.get(prototype);
    if (tag) return this.list(this.open(tag, value, true), value as Iterable<unknown>, shared);
    return this.lose(typeof value === "function" ? "a function" : `a ${value.constructor.name}`);
  }

  private instance(instance: object, kind: Kind): Saved {
    const more = kind.save?.(instance, this.battle);
    const saved: Saved[] = [kind.name];
    const { sharedFields } = kind;
    for (const field of (this.fields[kind.name] ??= kind.fieldsOf(instance))) {
      const value = (instance as Record<string, unknown>)[field];
      saved.push(
        this.write(value, typeof value === "object" && sharedFields.size > 0 && sharedFields.has(field)),
      );
    }
    if (more !== undefined) saved.push(this.write(more, false));
    return saved;
  }

  private open(tag: string, value: object, keepsIdentity: boolean): Saved[] {
    if (keepsIdentity && !Object.isFrozen(value)) this.remember(value, [TAG.again, this.containers]);
    this.containers++;
    return [tag];
  }

  private list(saved: Saved[], values: Iterable<unknown>, shared: boolean): Saved {
    for (const value of values) saved.push(this.write(value, shared));
    return saved;
  }

  private remember(value: object, reference: Saved): Saved {
    this.seen.set(value, reference);
    return reference;
  }

  private lose(what: string): Saved {
    this.lost.add(what);
    return [TAG.lost, what];
  }
}

const ITERABLES = new Map<object, string>([
  [Set.prototype, TAG.set],
  [Int32Array.prototype, TAG.int32s],
  [Float64Array.prototype, TAG.float64s],
]);
