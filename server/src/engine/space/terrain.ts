import {
  type ArenaData,
  arenaWith,
  type Pillar,
  type Point,
  swingTicks,
  untilCircle,
} from "../../../../shared/motion/index.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { Layout } from "../ways/mesh.ts";
import type { ArenaConfig } from "./arena.ts";

type Blocked = Unit["template"]["blocks"][number];

/** What is in the way in one battle: its arena with the doors as they are, and the units that block. */
export class Terrain {
  ground: ArenaConfig | null = null;
  /** The names of the walls that are open. */
  open: readonly string[] = [];
  /** The living units whose templates block something, oldest first. */
  blockers: readonly Unit[] = [];
  /** What stops shots, sight and bodies. Null for open ground without end. */
  walls: ArenaData | null = null;
  /** The same, with the units that block feet. */
  floor: ArenaData | null = null;
  /** The doors that have just opened, each with the last tick in which it stops players: see `swingTicks`. */
  swinging: readonly { readonly name: string; readonly until: number }[] = [];
  /** Those two for finding ways, once asked for. They are saved, since only flows in one layout are shared. */
  private layouts: (Layout | null)[] = [null, null];

  lay(ground: ArenaConfig | null): void {
    this.ground = ground;
    this.swinging = [];
    this.open = [...(ground?.doors ?? [])].flatMap(([name, open]) => (open ? [name] : []));
    this.layouts = [null, null];
    this.rebuild();
  }

  setWall(name: string, open: boolean): void {
    this.open = [...this.open.filter((other) => other !== name), ...(open ? [name] : [])];
    const others = this.swinging.filter((door) => door.name !== name);
    this.swinging = open ? [...others, { name, until: Infinity }] : others;
    this.layouts = [null, null];
    this.rebuild();
  }

  /** The floor as a player's own steps meet it while doors are swinging. */
  playersFloor(withProps: boolean): ArenaData | null {
    const passable = this.open.filter((door) => !this.swinging.some(({ name }) => name === door));
    return arenaWith(this.ground, passable, withProps ? this.props() : []);
  }

  /** At the end of a tick, whose patch tells clients of the doors that have opened since the last. */
  swing(tick: number, tickRate: number): void {
    if (this.swinging.length === 0) return;
    this.swinging = this.swinging
      .map(({ name, until }) => ({ name, until: Math.min(until, tick + swingTicks(tickRate)) }))
      .filter(({ until }) => until > tick);
  }

  /** Follows a unit that has appeared, moved, died, come back, changed its form or left. */
  follow(unit: Unit): void {
    const blocks = unit.alive && unit.template.blocks.length > 0;
    if (!blocks && !this.blockers.includes(unit)) return;
    const others = this.blockers.filter((other) => other !== unit);
    this.blockers = blocks ? [...others, unit].sort((a, b) => a.id - b.id) : others;
    this.layouts[1] = null;
    this.rebuildFloor();
  }

  layout(withProps: boolean): Layout {
    return (this.layouts[Number(withProps)] ??= new Layout(
      this.ground,
      this.open,
      withProps ? this.props() : [],
    ));
  }

  rebuild(): void {
    this.walls = arenaWith(this.ground, this.open);
    this.rebuildFloor();
  }

  /** Whether a unit that blocks this, and that `counts`, lies between two points and holds neither. */
  isBlocked(what: Blocked, from: Point, to: Point, counts: (blocker: Unit) => boolean = () => true): boolean {
    return this.blockers.some((blocker) => {
      const { body, template } = blocker;
      if (!template.blocks.includes(what) || !counts(blocker)) return false;
      if (Math.min(distanceBetween(body, from), distanceBetween(body, to)) < template.radius) return false;
      return untilCircle(from.x - body.x, from.y - body.y, to.x - from.x, to.y - from.y, template.radius) < 1;
    });
  }

  private rebuildFloor(): void {
    this.floor = arenaWith(this.walls, [], this.props());
  }

  private props(): Pillar[] {
    return this.blockers.flatMap(({ body: { x, y }, template: { blocks, radius } }) =>
      blocks.includes("feet") ? [{ x, y, radius }] : [],
    );
  }
}
