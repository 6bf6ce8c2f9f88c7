import type { Battle } from "../battle.ts";
import type { Parts } from "../pack/parts.ts";
import { type Kind, kindsOf } from "./kinds.ts";
import { TAG, TapeWriter } from "./tape.ts";

/** How one class is written, field by field. */
interface Plan {
  /** Where each is among an instance's own values, which are far quicker to read all at once than by name. */
  readonly places: readonly number[];
  readonly shared: readonly boolean[];
  /** What each was in the last instance, if the next may leave it out. */
  readonly before: unknown[];
}

const NOTHING = Symbol();

/** Puts running state on a tape. */
export class Writer {
  readonly tape = new TapeWriter();
  /** The instances that have an entry of their own, in the order in which they were met. */
  readonly met: object[] = [];
  /** The class of each of those whose entry has been written. */
  readonly things: string[] = [];
  readonly fields: Record<string, readonly string[]> = {};
  /** What was met that is not data. */
  readonly lost = new Set<string>();
  private readonly battle: Battle;
  private readonly parts: Parts;
  private readonly kinds: ReadonlyMap<object, Kind>;
  /** For each object whose identity counts: its number as a container, `~index` for a thing, or a part's place. */
  private readonly seen = new Map<object, number | string>();
  private readonly plans = new Map<Kind, Plan>();
  private containers = 0;

  constructor(battle: Battle) {
    this.battle = battle;
    this.parts = battle.extended.parts;
    this.kinds = kindsOf(battle).byPrototype;
  }

  /** Gives a thing the next entry, and says which that is. */
  meet(thing: object): number {
    const index = this.met.push(thing) - 1;
    this.seen.set(thing, ~index);
    return index;
  }

  /** Gives a value an entry of its own, after those of all that has been met, and before those that it leads to. */
  append(value: object): void {
    this.drain();
    this.met.push(value);
    this.things.push("");
    this.write(value, true);
    this.drain();
  }

  /**
   * With `shared`, plain objects and lists keep their identity; maps, sets and instances always do. Says whether
   * reading it again would give the very same value, and not a copy.
   */
  write(value: unknown, shared: boolean): boolean {
    const { tape } = this;
    if (typeof value === "number") tape.number(value);
    else if (value === null) tape.count(TAG.null);
    else if (typeof value === "object" || typeof value === "function") return this.object(value, shared);
    else if (typeof value === "boolean") tape.count(value ? TAG.true : TAG.false);
    else if (typeof value === "string") this.named(TAG.text, value);
    else if (value === undefined) tape.count(TAG.undefined);
    else return this.lose(`a ${typeof value}`);
    return true;
  }

  private drain(): void {
    const { met, things } = this;
    while (things.length < met.length) {
      const thing = met[things.length]!;
      const kind = this.kinds.get(Object.getPrototypeOf(thing))!;
      things.push(kind.name);
      this.instance(thing, kind);
    }
  }

  private object(value: object, shared: boolean): boolean {
    const met = this.seen.get(value);
    if (met !== undefined) return this.refer(met);
    if (Array.isArray(value)) {
      this.open(TAG.list, value, shared);
      return this.items(value, shared);
    }
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Map.prototype) return this.map(value as Map<unknown, unknown>, shared);
    const kind = this.kinds.get(prototype);
    if (kind?.thing) return this.refer(~this.meet(value));
    if (kind) {
      this.seen.set(value, this.containers++);
      this.named(TAG.instance, kind.name);
      return this.instance(value, kind);
    }
    const place = this.parts.placeOf(value);
    if (place !== undefined) {
      this.seen.set(value, place);
      return this.refer(place);
    }
    if (prototype === Object.prototype || prototype === null) return this.record(value, shared);
    const tag = ITERABLES.get(prototype);
    if (!tag) return this.lose(typeof value === "function" ? "a function" : `a ${value.constructor.name}`);
    this.open(tag, value, true);
    return this.items(value instanceof Set ? [...value] : (value as Int32Array), shared);
  }

  private refer(to: number | string): true {
    if (typeof to === "string") this.named(TAG.part, to);
    else {
      this.tape.count(to < 0 ? TAG.thing : TAG.again);
      this.tape.count(to < 0 ? ~to : to);
    }
    return true;
  }

  private instance(instance: object, kind: Kind): false {
    const more = kind.save?.(instance, this.battle);
    const { places, shared, before } = this.planOf(kind, instance);
    const values = Object.values(instance);
    for (let field = 0; field < places.length; field++) {
      const value: unknown = values[places[field]!];
      if (Object.is(value, before[field])) this.tape.count(TAG.same);
      else before[field] = this.write(value, shared[field]!) ? value : NOTHING;
    }
    if (kind.save) this.write(more, false);
    return false;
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

  private named(tag: number, text: string): void {
    this.tape.count(tag);
    this.tape.text(text);
  }

  private open(tag: number, value: object, keepsIdentity: boolean): void {
    if (keepsIdentity && !Object.isFrozen(value)) this.seen.set(value, this.containers);
    this.containers++;
    this.tape.count(tag);
  }

  private items(items: ArrayLike<unknown>, shared: boolean): false {
    this.tape.count(items.length);
    for (let at = 0; at < items.length; at++) this.write(items[at], shared);
    return false;
  }

  private record(record: object, shared: boolean): false {
    this.open(TAG.object, record, shared);
    for (const key in record) {
      this.named(TAG.text, key);
      this.write((record as Record<string, unknown>)[key], shared);
    }
    this.tape.count(TAG.null);
    return false;
  }

  private map(map: Map<unknown, unknown>, shared: boolean): false {
    this.open(TAG.map, map, true);
    this.tape.count(map.size);
    if (map.size === 0) return false;
    for (const [key, inner] of map) {
      this.write(key, shared);
      this.write(inner, shared);
    }
    return false;
  }

  private lose(what: string): false {
    this.lost.add(what);
    this.named(TAG.lost, what);
    return false;
  }
}

const ITERABLES = new Map<object, number>([
  [Set.prototype, TAG.set],
  [Int32Array.prototype, TAG.int32s],
  [Float64Array.prototype, TAG.float64s],
]);
