import type { BattleClient, Point, SkillInfo, Unit } from "../../../src/index.ts";
import type { Player } from "../ui/keyboard.ts";
import { messageOf, RESULT_WORDS } from "../ui/words.ts";

const NOTICE_MS = 1400;

export const isBoss = (unit: Unit): boolean => unit.info.tags.includes("boss");
const gap = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Turns keys, clicks and touches into intent, choosing a sensible target when the player has not. */
export class Pilot implements Player {
  /** The unit that the player picked. */
  chosen: number | null = null;
  /** The ground under the mouse, while the player is aiming with one. */
  aim: Point | null = null;
  private readonly battle: BattleClient;
  private said = { text: "", until: 0 };

  constructor(battle: BattleClient) {
    this.battle = battle;
  }

  get team(): number {
    return this.battle.me?.team ?? this.battle.seats[0]?.team ?? 1;
  }

  /** The enemy that skills go to: the chosen one, else the nearest. */
  get enemy(): Unit | null {
    const enemies = this.enemies();
    return enemies.find(({ id }) => id === this.chosen) ?? enemies[0] ?? null;
  }

  get notice(): string {
    return performance.now() < this.said.until ? this.said.text : "";
  }

  move(x: number, y: number): void {
    this.battle.move(x, y);
  }

  button(name: string, down: boolean): void {
    if (down) this.battle.press(name);
    this.battle.hold(name, down);
  }

  skill(index: number): void {
    const info = this.battle.skills[index]?.info;
    if (!info) return;
    this.battle.cast(info.id, this.targetOf(info)).then(
      (code) => this.say(RESULT_WORDS[code]),
      (error: unknown) => this.say(messageOf(error)),
    );
  }

  nextTarget(): void {
    const current = this.enemy;
    const enemies = this.enemies().sort((a, b) => a.id - b.id);
    this.chosen = enemies[(enemies.findIndex((unit) => unit === current) + 1) % enemies.length]?.id ?? null;
  }

  choose(id: number | null): void {
    this.chosen = id === this.chosen ? null : id;
  }

  private say(text: string): void {
    this.said = { text, until: performance.now() + NOTICE_MS };
  }

  private enemies(): Unit[] {
    const from = this.battle.me ?? { x: 0, y: 0 };
    const { team } = this;
    return this.battle.units
      .filter((unit) => unit.alive && unit.team !== team)
      .sort((a, b) => gap(a, from) - gap(b, from));
  }

  private targetOf(skill: SkillInfo): Unit | Point | undefined {
    const { me, units } = this.battle;
    if (!me || skill.aim === "none") return undefined;
    const allies = units.filter((unit) => unit.team === me.team && unit.alive !== (skill.targets === "dead"));
    const chosen = allies.find(({ id }) => id === this.chosen);
    const neediest = allies
      .filter((unit) => gap(unit, me) <= (skill.range ?? Infinity))
      .sort((a, b) => a.hp / a.maxHp - b.hp / b.maxHp)[0];
    const helps = skill.targets === "allies" || skill.targets === "dead";
    const unit = helps
      ? (chosen ?? neediest ?? allies[0])
      : ((skill.targets === "anyone" ? chosen : null) ?? this.enemy);
    if (skill.aim === "unit") return unit ?? undefined;
    const { x, y } = this.aim ?? unit ?? me;
    // Just inside the range, since the server's unit is a little behind the predicted one.
    const share = Math.min(1, ((skill.range ?? Infinity) * 0.95) / (gap({ x, y }, me) || 1));
    return { x: me.x + (x - me.x) * share, y: me.y + (y - me.y) * share };
  }
}
