import type { Json } from "../../shared/codes.ts";
import { arenaOf, arenaWith, fromWire, swingTicks, type ArenaData } from "../../shared/motion/index.ts";
import {
  fromJson,
  newsOf,
  positionOf,
  secretsOf,
  type BattleState,
  type EncounterEntry,
  type Extra,
  type WireObjective,
  type WireOffer,
  type WireVars,
} from "../../shared/wire/index.ts";
import { driftOf } from "./drift.ts";
import type { Mirror, Notice } from "./mirror.ts";
import type { Surroundings } from "./prediction.ts";
import type { Objective, Offer, Unit } from "./types.ts";
import { secondsUntil } from "./views.ts";

/** Gives the same object for as long as the text is the same. */
function parsing<Wire, Value>(empty: Wire, convert: (wire: Wire) => Value): (text?: string) => Value {
  let last = "";
  let value = convert(empty);
  return (text = "") => {
    if (text !== last) value = convert(fromJson((last = text), empty));
    return value;
  };
}

const asItIs = <Value>(value: Value): Value => value;

/** Puts an announcement's numbers in place of `{1}` to `{9}`. */
export function fillIn(text: string, numbers: readonly unknown[]): string {
  return text.replace(/\{(\d)\}/g, (mark, place: string) => {
    const number = numbers[Number(place) - 1];
    return typeof number === "number" ? String(Math.round(number * 100) / 100) : mark;
  });
}

/** What the encounter and plug-ins add to a battle: scores, objectives, doors, resources, offers and news. */
export class Mode {
  vars: WireVars = { vars: {}, teamVars: {} };
  objectives: readonly Objective[] = [];
  offer: Offer | null = null;
  custom: Json = null;
  walls: { open: readonly string[]; arena: ArenaData | null } = { open: [], arena: null };
  readonly #mirror: Mirror;
  readonly #parse;
  readonly #ground: ArenaData | null;
  /** By door: the last tick in which it stops a player, though it has opened. */
  readonly #swinging = new Map<string, number>();

  constructor(mirror: Mirror, encounter: EncounterEntry | null) {
    const { catalog } = mirror;
    const ground = arenaOf(catalog.motion.arenas[encounter?.arena ?? -1]);
    this.#mirror = mirror;
    this.#ground = ground;
    this.#parse = {
      vars: parsing(this.vars, asItIs),
      custom: parsing<Json, Json>(null, asItIs),
      extras: parsing<Record<number, Extra>, Record<number, Extra>>({}, asItIs),
      respawns: parsing([] as [number, number][], (pairs) => new Map(pairs)),
      walls: parsing([] as string[], (open) => ({ open, arena: arenaWith(ground, open) })),
      objectives: parsing([] as WireObjective[], (list) =>
        list.map(([index, team, progress, x, y]) => ({
          ...encounter!.objectives[index]!,
          team,
          progress: progress === null ? null : progress / 100,
          at: x === undefined ? null : { x: fromWire(x), y: fromWire(y!) },
        })),
      ),
      offer: parsing(
        null as WireOffer | null,
        (offer) =>
          offer && {
            id: offer.id,
            options: offer.options.map((index) => catalog.buffs[index]!),
            get remaining() {
              return secondsUntil(offer.until || Infinity, mirror);
            },
          },
      ),
    };
  }

  /** Call it after the mirror has read the same state. */
  read(state: BattleState, isPatch: boolean, notices: Notice[]): void {
    const parse = this.#parse;
    const secrets = secretsOf(state);
    this.vars = parse.vars(state.vars);
    this.#readWalls(state, isPatch);
    this.objectives = parse.objectives(state.objectives);
    this.#mirror.respawns = parse.respawns(state.respawns);
    this.#mirror.readExtras(parse.extras(secrets?.extras));
    const custom = parse.custom(state.custom);
    if (custom !== this.custom) notices.push(["custom", (this.custom = custom)]);
    const offer = parse.offer(secrets?.offer);
    if (offer !== this.offer) notices.push(["offer", (this.offer = offer)]);
    for (const { word, numbers = [], text = "", data = null, unit = 0 } of isPatch ? newsOf(state) : []) {
      notices.push([
        "announcement",
        { word, numbers, text: fillIn(text, numbers), data, unit: this.#mirror.unit(unit) },
      ]);
    }
  }

  /** What a predicted unit meets: the arena as it stands, the units that block feet, and solid ones if it is. */
  surroundings(state: BattleState, walker: Unit | null): Surroundings {
    const { arena, open } = this.walls;
    const living = this.#mirror.units.list.filter((unit) => unit.alive && unit !== walker);
    // One that blocks feet is not stopped by others that do.
    const props = walker?.info.blocks?.includes("feet")
      ? []
      : living.filter(({ info }) => info.blocks?.includes("feet"));
    const pillars = props.map((unit) => ({ ...positionOf(unit.state, state), radius: unit.radius }));
    const floor = arenaWith(arena, [], pillars);
    const solids = walker?.info.solid ? living.filter(({ info }) => info.solid) : [];
    return {
      floorAt: (tick) => {
        const passable = open.filter((name) => tick > (this.#swinging.get(name) ?? -1));
        return passable.length === open.length ? floor : arenaWith(this.#ground, passable, pillars);
      },
      bystanders: solids.map(({ state: unit, radius }) => {
        const { vx, vy } = driftOf(unit, state.tick);
        return { ...positionOf(unit, state), vx, vy, radius };
      }),
    };
  }

  #readWalls({ openWalls, tick, tickRate }: BattleState, isPatch: boolean): void {
    const before = this.walls;
    this.walls = this.#parse.walls(openWalls);
    if (!isPatch) this.#swinging.clear();
    else if (this.walls !== before) {
      for (const name of this.walls.open)
        if (!before.open.includes(name)) this.#swinging.set(name, tick + swingTicks(tickRate));
    }
  }
}
