import type { Battle } from "../battle.ts";
import type { Parts } from "../pack/parts.ts";
import { FIELDS_A_MASK, isLasting, type Saved, TAG } from "./format.ts";
import { type Kind, kindsOf } from "./kinds.ts";

/** How one class is written, field by field. */
interface Plan {
  /** Where each is among an instance's own values, which are far quicker to read all at once than by name. */
  readonly places: readonly number[];
  readonly shared: readonly boolean[];
  /** What each was in the last instance, if the next may leave it out. */
  readonly before: unknown[];
}

const NOTHING = Symbol();
/** Most containers are empty, and can share what is written for them. */
const EMPTY = new Map<Saved, Saved>([TAG.list, TAG.map, TAG.set].map((tag) => [tag, [tag]]));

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
  /** For each object whose identity counts, how a second meeting is written, or its number as a container. */
  private readonly seen = new Map<object, Saved>();
  /** The lists being written, one after another, so that each is made once and at its exact size. */
  private readonly stack: Saved[] = [];
  private top = 0;
  private readonly plans = new Map<Kind, Plan>();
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
        return value === null ? null : this.object(value, shared);
      default:
        return this.lose(`a ${typeof value}`);
    }
  }

  private object(value: object, shared: boolean): Saved {
    const met = this.seen.get(value);
    if (met !== undefined) return typeof met === "number" ? [TAG.again, met] : met;
    if (Array.isArray(value)) return this.list(TAG.list, value, value, shared, shared);
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Map.prototype) return this.map(value as Map<unknown, unknown>, shared);
    const kind = this.kinds.get(prototype);
    if (kind?.thing) return this.remember(value, [TAG.thing, this.met.push(value) - 1]);
    if (kind) {
      this.seen.set(value, this.containers++);
      return this.instance(value, kind);
    }
    const place = this.parts.placeOf(value);
    if (place !== undefined) return this.remember(value, [TAG.part, place]);
    if (prototype === Object.prototype || prototype === null) {
      const start = this.open(TAG.object, value, shared);
      for (const key in value) {
        this.put(key);
        this.put(this.write((value as Record<string, unknown>)[key], shared));
      }
      return this.close(start);
    }
    const tag = ITERABLES.get(prototype);
    if (tag)
      return this.list(tag, value, value instanceof Set ? [...value] : (value as Int32Array), true, shared);
    return this.lose(typeof value === "function" ? "a function" : `a ${value.constructor.name}`);
  }

  private instance(instance: object, kind: Kind): Saved {
    const more = kind.save?.(instance, this.battle);
    const { places, shared, before } = this.planOf(kind, instance);
    const values = Object.values(instance);
    const start = this.put(kind.name);
    for (let first = 0; first < places.length; first += FIELDS_A_MASK) {
      const maskAt = this.put(0);
      const end = Math.min(places.length, first + FIELDS_A_MASK);
      let mask = 0;
      for (let field = first; field < end; field++) {
        const value: unknown = values[places[field]!];
        if (Object.is(value, before[field])) continue;
        const written = this.write(value, shared[field]!);
        mask |= 1 << (field - first);
        before[field] = isLasting(written) ? value : NOTHING;
        this.put(written);
      }
      this.stack[maskAt] = mask;
    }
    if (more !== undefined) this.put(this.write(more, false));
    return this.close(start);
  }

  private planOf(kind: Kind, instance: object): Plan {
    let plan = this.plans.get(kind);
    if (plan) return plan;
    const fields = (this.fields[kind.name] = kind.fieldsOf(instance));
    const keys = Object.keys(instance);
    const places = fields.map((field) => keys.indexOf(field));
    const shared = fields.map((field) => kind.sharedFields.has(field));
    this.plans.set(kind, (plan = { places, shared, before: fields.map(() => NOTHING) }));
    return plan;
  }

  private put(saved: Saved): number {
    this.stack[this.top] = saved;
    return this.top++;
  }

  private open(tag: string, value: object, keepsIdentity: boolean): number {
    if (keepsIdentity && !Object.isFrozen(value)) this.seen.set(value, this.containers);
    this.containers++;
    return this.put(tag);
  }

  private close(start: number): Saved {
    const saved = this.top === start + 1 ? EMPTY.get(this.stack[start]!) : undefined;
    const end = this.top;
    this.top = start;
    return saved ?? this.stack.slice(start, end);
  }

  private list(
    tag: string,
    value: object,
    items: ArrayLike<unknown>,
    keepsIdentity: boolean,
    shared: boolean,
  ): Saved {
    const start = this.open(tag, value, keepsIdentity);
    for (let at = 0; at < items.length; at++) this.put(this.write(items[at], shared));
    return this.close(start);
  }

  private map(map: Map<unknown, unknown>, shared: boolean): Saved {
    const start = this.open(TAG.map, map, true);
    if (map.size === 0) return this.close(start);
    for (const [key, inner] of map) {
      this.put(this.write(key, shared));
      this.put(this.write(inner, shared));
    }
    return this.close(start);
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
