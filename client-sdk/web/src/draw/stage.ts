import type { Point, UnitInfo } from "../../../src/index.ts";
import { Actor } from "./actor.ts";
import { drawAloft, drawGroundArea, drawProjectile, isAloft } from "./areas.ts";
import { Doors } from "./doors.ts";
import { Effects, type ToScreen } from "./effects.ts";
import { Floor } from "./floor.ts";
import { drawMarks, drawObjective, isObjective } from "./objectives.ts";
import { clamp, mix, type Pen, penOf, TILT } from "./paint.ts";
import { drawPickup, isPickup } from "./pickups.ts";
import { type Ping, Pings } from "./pings.ts";
import type { Scene, SceneArea, SceneHit } from "./scene.ts";
import { drawWater, type Prop, sceneryProps } from "./scenery.ts";
import { Sprites } from "./sprites.ts";

/** With more units than this, those of a template that has many are a crowd: drawn more cheaply and plainly. */
const CROWD = 20;
const MANY = 4;
/** Allies join the crowd when there are more than the first of these, until they are no more than the second. */
const THRONG = 24;
const THINNED = 16;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Draws scenes on a canvas, and turns the pointer's place back into ground and units. */
export class Stage {
  private readonly pen: Pen;
  private readonly effects = new Effects();
  private actors = new Map<number, Actor>();
  private areas = new Map<number, SceneArea>();
  private readonly pings = new Pings();
  private readonly doors = new Doors();
  private readonly crowd = new WeakSet<UnitInfo>();
  private throng = false;
  private sprites: Sprites | null = null;
  private floor: Floor | null = null;
  private camera: Point | null = null;
  private own: number | null = null;
  private time = 0;
  private shakenAt = -Infinity;
  /** CSS pixels to a metre, and where the canvas's top left corner is in them. */
  private scale = 1;
  private left = 0;
  private top = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.pen = penOf(canvas, { alpha: false });
  }

  showHit(hit: SceneHit): void {
    const target = hit.target && this.actors.get(hit.target.id);
    if (!target) return;
    this.effects.hit(hit, target, this.own, this.time);
    if (hit.type !== "damage" || hit.periodic || hit.amount === 0) return;
    if (this.time - target.struckAt > 0.3) target.struckAt = this.time;
    if (target.unit.id === this.own && hit.amount > target.unit.maxHp * 0.08) this.shakenAt = this.time;
  }

  showCast(unit: number): void {
    const actor = this.actors.get(unit);
    if (actor) actor.castAt = this.time;
  }

  showPing(ping: Ping): void {
    this.pings.add(ping, this.time);
  }

  /** The ground under a point of the canvas, given in CSS pixels. */
  groundAt({ x, y }: Point): Point {
    return { x: (x + this.left) / this.scale, y: (y + this.top) / this.scale / TILT };
  }

  /** The id of the unit drawn nearest to a point of the canvas, if one is under it. */
  unitAt(point: Point): number | null {
    const { x, y } = this.groundAt(point);
    let found: number | null = null;
    let least = 1;
    for (const { unit, radius, height } of this.actors.values()) {
      const away = Math.hypot(
        (x - unit.x) / (radius + 0.5),
        ((y - unit.y) * TILT + height / 2) / (height / 2 + 0.4),
      );
      if (away < least) [found, least] = [unit.id, away];
    }
    return found;
  }

  draw(scene: Scene, nowMs: number): void {
    const { pen } = this;
    const { clientWidth: width, clientHeight: height } = pen.canvas;
    if (width === 0 || height === 0) return;
    const density = Math.min(2, devicePixelRatio);
    const time = nowMs / 1000;
    const elapsed = clamp(time - this.time, 0, 0.25);
    this.time = time;
    this.own = scene.own;
    this.follow(scene, elapsed);
    this.aim(scene, width, height, density, elapsed);

    const { scale, left, top } = this;
    const view = {
      left: left / scale - 5,
      right: (left + width) / scale + 5,
      top: top / scale / TILT - 2,
      bottom: (top + height) / scale / TILT + 6,
    };
    const inView = ({ x, y }: Point, margin = 0): boolean =>
      x > view.left - margin && x < view.right + margin && y > view.top - margin && y < view.bottom + margin;
    const actors = [...this.actors.values()].filter(({ unit }) => inView(unit));
    const isExtra = ({ unit, radius }: Actor): boolean =>
      this.crowd.has(unit.info) &&
      radius <= 1 &&
      // A crowd's dead fade away, and a fallen ally must be found.
      (unit.team !== scene.team || (this.throng && unit.alive && unit.id !== scene.own));
    const toScreen: ToScreen = (x, y) => [x * scale - left, y * scale - top];
    const inMetres = (squash: number): void =>
      pen.setTransform(scale * density, 0, 0, scale * density * squash, -left * density, -top * density);

    if (this.floor?.arena !== scene.arena || this.floor.scale !== scale * density) {
      this.floor = new Floor(scene.arena, scale * density);
    }
    if (this.sprites?.scale !== scale * density) this.sprites = new Sprites(scale * density);
    pen.resetTransform();
    this.floor.draw(pen, Math.round(left * density), Math.round(top * density));

    inMetres(TILT);
    if (scene.arena) {
      drawWater(pen, scene.arena, view, time);
      this.doors.drawSills(pen, scene.arena, view);
    }
    for (const objective of scene.objectives ?? []) drawObjective(pen, objective, scene, time);
    const props: Prop[] = [];
    // A warning goes on top of whatever else is on the ground.
    const urgency = ({ kind, team }: SceneArea): number =>
      Number(team !== scene.team) + Number(kind === "telegraph") * 2;
    for (const area of scene.areas.toSorted((a, b) => urgency(a) - urgency(b))) {
      if (!inView(area, area.reach + (area.width ?? 0))) continue;
      const hostile = area.team !== scene.team;
      if (area.kind === "projectile")
        props.push({ y: area.y, draw: () => drawProjectile(pen, area, hostile) });
      else if (isPickup(area)) props.push({ y: area.y, draw: () => drawPickup(pen, area, time) });
      else if (isAloft(area)) props.push({ y: area.y, draw: () => drawAloft(pen, area, hostile, time) });
      else if (!isObjective(area, scene)) drawGroundArea(pen, area, hostile, time);
    }
    for (const actor of actors) actor.drawGround(pen, scene, time);
    this.effects.draw(pen, "ground", time, toScreen);

    inMetres(1);
    for (const actor of actors) {
      const sprites = isExtra(actor) ? this.sprites : null;
      props.push({
        y: actor.unit.y - (actor.unit.alive ? 0 : 1),
        draw: () => actor.drawBody(pen, time, sprites),
      });
    }
    if (scene.arena) {
      const watched = scene.units.filter(({ id }) => id === scene.own || id === scene.target);
      props.push(...sceneryProps(pen, scene.arena, this.doors, view, time, watched));
    }
    for (const prop of props.sort((a, b) => a.y - b.y)) prop.draw();
    this.effects.draw(pen, "upright", time, toScreen);

    pen.setTransform(density, 0, 0, density, 0, 0);
    if (!scene.bare) {
      for (const actor of actors)
        actor.drawPlate(
          pen,
          scene,
          ...toScreen(actor.unit.x, actor.unit.y * TILT - actor.height),
          isExtra(actor),
        );
      drawMarks(pen, scene, toScreen, width, height);
    }
    this.effects.draw(pen, "screen", time, toScreen);
    this.pings.draw(pen, time, toScreen, width, height);
  }

  private follow(scene: Scene, elapsed: number): void {
    const actors = new Map<number, Actor>();
    for (const unit of scene.units) {
      const actor = this.actors.get(unit.id) ?? new Actor(unit);
      actor.update(unit, scene, this.time, elapsed);
      actors.set(unit.id, actor);
    }
    this.actors = actors;
    // A template stays a crowd once it has been one, or its last few would change their look and its corpses return.
    if (scene.units.length > CROWD) {
      const counts = new Map<UnitInfo, number>();
      for (const { info } of scene.units) counts.set(info, (counts.get(info) ?? 0) + 1);
      for (const [info, count] of counts) if (count > MANY) this.crowd.add(info);
    }
    const allies = scene.units.filter(({ team }) => team === scene.team).length;
    this.throng = allies > (this.throng ? THINNED : THRONG);
    this.doors.follow(scene.openWalls ?? [], elapsed);
    const areas = new Map(scene.areas.map((area) => [area.id, area]));
    for (const area of this.areas.values()) {
      const spent = area.kind === "projectile" || (area.kind === "telegraph" && area.progress > 0.75);
      if (spent && !areas.has(area.id)) this.effects.blast(area, area.team !== scene.team, this.time);
      else if (!areas.has(area.id) && area.progress < 0.98 && isPickup(area))
        this.effects.sparkle(area, this.time);
    }
    this.areas = areas;
  }

  private aim(
    { arena, focus, span, bare }: Scene,
    width: number,
    height: number,
    density: number,
    elapsed: number,
  ): void {
    const { canvas } = this.pen;
    if (canvas.width !== Math.round(width * density)) canvas.width = Math.round(width * density);
    if (canvas.height !== Math.round(height * density)) canvas.height = Math.round(height * density);
    const scale = Math.max(6, Math.round(Math.min(width / span.across, height / span.down / TILT)));
    // Near an edge the camera stops, leaving just enough room beyond it for the walls and the frames.
    const within = (value: number, size: number, seen: number): number => {
      const slack = Math.max(0, (size - seen) / 2 + 6);
      return clamp(value, -slack, slack);
    };
    const x = arena && !bare ? within(focus.x, arena.width - 4, width / scale) : focus.x;
    const y = arena && !bare ? within(focus.y, arena.height, height / scale / TILT) : focus.y;
    const from = this.camera ?? { x, y };
    const share = 1 - Math.exp(-elapsed * 7);
    this.camera = { x: mix(from.x, x, share), y: mix(from.y, y, share) };
    const shake = calm.matches
      ? 0
      : clamp(1 - (this.time - this.shakenAt) * 4) * Math.sin(this.time * 70) * 5;
    this.scale = scale;
    this.left = Math.round((this.camera.x * scale - width / 2 + shake) * density) / density;
    this.top = Math.round(((this.camera.y * TILT - 0.6) * scale - height / 2) * density) / density;
  }
}
