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
    const { places, shared, before } = this.planOf(kind, instance);
    const values = Object.values(instance);
    const saved: Saved[] = [kind.name];
    let mask = 0;
    for (let field = 0; field < places.length; field++) {
      if (field % FIELDS_A_MASK === 0) mask = saved.push(0) - 1;
      const value: unknown = values[places[field]!];
      const last = before[field];
      if (value === last && (value !== 0 || Object.is(value, last))) continue;
      (saved[mask] as number) |= 1 << (field % FIELDS_A_MASK);
      const written = this.write(value, shared[field]!);
      saved.push(written);
      before[field] = isLasting(written) ? value : NOTHING;
    }
    if (more !== undefined) saved.push(this.write(more, false));
    return saved;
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
