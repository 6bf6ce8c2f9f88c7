import type { Battle } from "../battle.ts";
import { FIELDS_A_MASK, type Saved, type Snapshot, SnapshotError, TAG } from "./format.ts";
import { type Kind, kindsOf } from "./kinds.ts";

type Fields = Record<string, unknown>;

/** Turns `Saved` values back into running state, in the order in which the writer met them. */
export class Reader {
  /** By index: an instance, which is blank until its entry is read, or a value that has an entry of its own. */
  readonly things: unknown[];
  private readonly battle: Battle;
  private readonly snapshot: Snapshot;
  private readonly kinds: ReadonlyMap<string, Kind>;
  private readonly containers: unknown[] = [];
  /** By class: the fields of the last instance. */
  private readonly before = new Map<Kind, unknown[]>();

  constructor(battle: Battle, snapshot: Snapshot) {
    this.battle = battle;
    this.snapshot = snapshot;
    this.kinds = kindsOf(battle).byName;
    this.things = snapshot.things.map((entry, index) =>
      index === 0 ? battle : this.kindOf(entry)?.blank!(battle),
    );
  }

  readAll(): void {
    this.snapshot.things.forEach((entry, index) => {
      const kind = this.kindOf(entry);
      if (kind) this.fill(this.things[index] as Fields, kind, entry as Saved[]);
      else this.things[index] = this.read(entry);
    });
  }

  private kindOf(entry: Saved): Kind | undefined {
    return this.kinds.get((entry as Saved[])[0] as string);
  }

  /** `place` is what a constructor has put there, which is filled in and not replaced, to keep its wiring. */
  private read(saved: Saved | undefined, place?: unknown): unknown {
    if (saved === undefined) throw new SnapshotError("the snapshot is damaged: a value is missing");
    if (!Array.isArray(saved)) return saved;
    const [tag, first] = saved;
    switch (tag) {
      case TAG.undefined:
        return undefined;
      case TAG.number:
        return Number(first);
      case TAG.thing:
        return this.things[first as number];
      case TAG.again:
        return this.containers[first as number];
      case TAG.part:
        return (
          this.battle.extended.parts.at(first as string) ??
          refuse(`the pack has no ${first}, which the battle is using`)
        );
      case TAG.lost:
        return refuse(`a plug-in's state holds ${first}, which is not data and was not saved`);
      case TAG.list:
        return this.gather([] as unknown[], saved, 1, (list, at) => list.push(this.read(saved[at])));
      case TAG.set:
        return this.gather(new Set(), saved, 1, (set, at) => set.add(this.read(saved[at])));
      case TAG.map:
        return this.gather(new Map(), saved, 2, (map, at) =>
          map.set(this.read(saved[at]), this.read(saved[at + 1])),
        );
      case TAG.object:
        return this.gather((place ?? {}) as Fields, saved, 2, (object, at) =>
          assign(object, saved[at] as string, this.read(saved[at + 1])),
        );
      case TAG.int32s:
      case TAG.float64s: {
        const numbers = new (tag === TAG.int32s ? Int32Array : Float64Array)(saved.length - 1);
        return this.gather(numbers, saved, 1, (_, at) => (numbers[at - 1] = this.read(saved[at]) as number));
      }
      default: {
        const kind =
          this.kindOf(saved) ?? refuse(`the snapshot holds a ${tag}, which this Fray does not know`);
        const instance = (kind.blank?.(this.battle) ?? place) as Fields;
        this.containers.push(instance);
        return this.fill(instance, kind, saved);
      }
    }
  }

  private gather<T>(
    container: T,
    saved: Saved[],
    stride: number,
    add: (container: T, at: number) => unknown,
  ): T {
    this.containers.push(container);
    for (let at = 1; at < saved.length; at += stride) add(container, at);
    return container;
  }

  private fill(instance: Fields, kind: Kind, saved: Saved[]): Fields {
    const fields = kind.fieldsOf(instance);
    if (!this.before.has(kind) && String(fields) !== String(this.snapshot.fields[kind.name]))
      refuse(`the snapshot's ${kind.name} has other fields than this Fray's`);
    if (!this.before.has(kind)) this.before.set(kind, []);
    const before = this.before.get(kind)!;
    let at = 1;
    let mask = 0;
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i]!;
      if (i % FIELDS_A_MASK === 0) mask = saved[at++] as number;
      if ((mask & (1 << (i % FIELDS_A_MASK))) === 0) {
        instance[field] = i in before ? before[i] : this.read(undefined);
        continue;
      }
      const value = saved[at++];
      // Of plain objects, only a body is also held by something that is not saved.
      const wired = field === "body" || (Array.isArray(value) && value[0] !== TAG.object);
      instance[field] = before[i] = this.read(value, wired ? instance[field] : undefined);
    }
    const more = saved[at];
    kind.load?.(instance, (more === undefined ? undefined : this.read(more)) as never, this.battle);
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
