import type { Battle } from "../battle.ts";
import { type Snapshot, SnapshotError } from "./format.ts";
import { type Kind, kindsOf } from "./kinds.ts";
import { TAG, TapeReader } from "./tape.ts";

type Fields = Record<string, unknown>;

/** Turns a tape back into running state, in the order in which the writer met them. */
export class Reader {
  /** By index: an instance, which is blank until its entry is read, or a value that has an entry of its own. */
  readonly things: unknown[];
  private readonly battle: Battle;
  private readonly snapshot: Snapshot;
  private readonly tape: TapeReader;
  private readonly kinds: ReadonlyMap<string, Kind>;
  private readonly containers: unknown[] = [];
  /** By class: the fields of the last instance. */
  private readonly before = new Map<Kind, unknown[]>();

  constructor(battle: Battle, snapshot: Snapshot) {
    this.battle = battle;
    this.snapshot = snapshot;
    this.kinds = kindsOf(battle).byName;
    this.tape = new TapeReader(snapshot.tape);
    this.things = snapshot.things.map((name, index) =>
      index === 0 ? battle : name && this.kindOf(name).blank!(battle),
    );
  }

  readAll(): void {
    this.snapshot.things.forEach((name, index) => {
      if (name) this.fill(this.things[index] as Fields, this.kindOf(name));
      else this.things[index] = this.read();
    });
  }

  private kindOf(name: string): Kind {
    return this.kinds.get(name) ?? refuse(`the snapshot holds a ${name}, which this Fray does not know`);
  }

  /** `place` is what a constructor has put there, which is filled in and not replaced, to keep its wiring. */
  private read(tag = this.tape.count(), place?: unknown): unknown {
    const { tape } = this;
    switch (tag) {
      case TAG.null:
        return null;
      case TAG.undefined:
        return undefined;
      case TAG.false:
      case TAG.true:
        return tag === TAG.true;
      case TAG.text:
        return tape.text();
      case TAG.thing:
        return this.things[tape.count()];
      case TAG.again:
        return this.containers[tape.count()];
      case TAG.part: {
        const name = tape.text();
        return (
          this.battle.extended.parts.at(name) ?? refuse(`the pack has no ${name}, which the battle is using`)
        );
      }
      case TAG.lost:
        return refuse(`a plug-in's state holds ${tape.text()}, which is not data and was not saved`);
      case TAG.list: {
        const list = this.opened<unknown[]>([]);
        for (let left = tape.size(); left > 0; left--) list.push(this.read());
        return list;
      }
      case TAG.set: {
        const set = this.opened(new Set());
        for (let left = tape.size(); left > 0; left--) set.add(this.read());
        return set;
      }
      case TAG.map: {
        const map = this.opened(new Map());
        for (let left = tape.size(); left > 0; left--) map.set(this.read(), this.read());
        return map;
      }
      case TAG.object: {
        const object = this.opened((place ?? {}) as Fields);
        while (tape.count() === TAG.text) assign(object, tape.text(), this.read());
        return object;
      }
      case TAG.int32s:
      case TAG.float64s: {
        const numbers = this.opened(new (tag === TAG.int32s ? Int32Array : Float64Array)(tape.size()));
        for (let at = 0; at < numbers.length; at++) numbers[at] = tape.number(tape.count());
        return numbers;
      }
      case TAG.instance: {
        const kind = this.kindOf(tape.text());
        return this.fill(this.opened((kind.blank?.(this.battle) ?? place) as Fields), kind);
      }
      default:
        return tape.number(tag);
    }
  }

  private opened<Container>(container: Container): Container {
    this.containers.push(container);
    return container;
  }

  private fill(instance: Fields, kind: Kind): Fields {
    const fields = kind.fieldsOf(instance);
    let before = this.before.get(kind);
    if (!before && String(fields) !== String(this.snapshot.fields[kind.name]))
      refuse(`the snapshot's ${kind.name} has other fields than this Fray's`);
    if (!before) this.before.set(kind, (before = []));
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i]!;
      const tag = this.tape.count();
      // Of plain objects, only a body is also held by something that is not saved.
      const wired = tag === TAG.instance || field === "body";
      if (tag !== TAG.same || !(i in before)) before[i] = this.read(tag, wired ? instance[field] : undefined);
      instance[field] = before[i];
    }
    const more = kind.save && this.read();
    kind.load?.(instance, more as never, this.battle);
    return instance;
  }
}

function assign(object: Fields, key: string, value: unknown): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

function refuse(message: string): never {
  throw new SnapshotError(message);
}
