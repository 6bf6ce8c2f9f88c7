import type { BattleClient, Offer, Point, ResultCode, SkillInfo, Unit } from "../../../src/index.ts";
import type { Player } from "../ui/keyboard.ts";
import { messageOf, RESULT_WORDS } from "../ui/words.ts";

const NOTICE_MS = 1400;
const PATIENCE_MS = 500;
const RETRY_MS = 50;
const THREAT_METRES = 12;
/** For this long after an offer opens, a number key was meant for a skill. */
const SURPRISE_MS = 700;

export const isBoss = (unit: Unit): boolean => unit.info.tags.includes("boss");
const gap = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Turns keys, clicks and touches into intent, choosing a sensible target when the player has not. */
export class Pilot implements Player {
  /** The unit that the player picked. */
  chosen: number | null = null;
  /** The ground under the mouse, while the player is aiming with one. */
  aim: Point | null = null;
  private readonly battle: BattleClient;
  private casts = 0;
  private asked = { id: 0, at: 0 };
  private said = { text: "", until: 0 };

  constructor(battle: BattleClient) {
    this.battle = battle;
  }

  get team(): number {
    return this.battle.me?.team ?? (this.battle.following ?? this.battle.seats[0])?.team ?? 1;
  }

  /** The enemy that skills go to: the chosen one, else the nearest. */
  get enemy(): Unit | null {
    const enemies = this.enemies();
    // A crate or a sleeping monster that happens to be nearer is no reason to turn from a fighter.
    const threat = enemies.find(({ info, team, hp, maxHp }) => !info.prop && (team !== 0 || hp < maxHp));
    const near = threat && gap(threat, this.battle.me ?? threat) < THREAT_METRES ? threat : enemies[0];
    return enemies.find(({ id }) => id === this.chosen) ?? near ?? null;
  }

  /** The nearest thing in reach that can be used. */
  get usable(): Unit | null {
    const { me, units, outcome } = this.battle;
    if (!me?.alive || outcome) return null;
    const inReach = (unit: Unit): boolean =>
      unit !== me && unit.alive && gap(unit, me) <= (unit.info.interact?.reach ?? -Infinity) + unit.radius;
    return units.filter(inReach).sort((a, b) => gap(a, me) - gap(b, me))[0] ?? null;
  }

  /** The open offer. It counts as seen from the first time that it is read. */
  get offer(): Offer | null {
    const { offer } = this.battle;
    if (offer && offer.id !== this.asked.id) this.asked = { id: offer.id, at: performance.now() };
    return offer;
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

  /** A number key answers the open offer, if that has such an option. */
  skill(index: number): void {
    const { offer } = this;
    if (offer?.options[index] && performance.now() - this.asked.at > SURPRISE_MS)
      this.answer(offer.id, index + 1);
    else this.cast(index);
  }

  cast(index: number): void {
    const info = this.battle.skills[index]?.info;
    if (info) this.attempt(() => this.battle.cast(info.id, this.targetOf(info)));
  }

  interact(): void {
    const { usable } = this;
    if (usable) this.attempt(() => this.battle.interact(usable));
  }

  /** A click on an offer that has just timed out must not settle the next. */
  answer(offer: number, option: number): void {
    if (this.battle.offer?.id !== offer) return;
    this.battle.choose(option).then(
      (code) => this.say(code === "absent" ? "" : RESULT_WORDS[code]),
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

  private attempt(ask: () => Promise<ResultCode>): void {
    this.persist(ask).catch((error: unknown) => this.say(messageOf(error)));
  }

  /** What is pressed in the middle of a swing is tried until the swing is over, unless another is pressed. */
  private async persist(ask: () => Promise<ResultCode>): Promise<void> {
    const attempt = ++this.casts;
    const until = performance.now() + PATIENCE_MS;
    while (attempt === this.casts) {
      const code = await ask();
      if ((code !== "cannotAct" && code !== "tooFast") || performance.now() > until)
        return this.say(RESULT_WORDS[code]);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  private say(text: string): void {
    this.said = { text, until: performance.now() + NOTICE_MS };
  }

  private enemies(): Unit[] {
    const from = this.battle.me ?? this.battle.following?.unit ?? { x: 0, y: 0 };
    const { team } = this;
    return this.battle.units
      .filter((unit) => unit.alive && unit.team !== team && unit.info.prop !== true)
      .sort((a, b) => gap(a, from) - gap(b, from));
  }

  private targetOf(skill: SkillInfo): Unit | Point | undefined {
    const { me, units } = this.battle;
    if (!me || skill.aim === "none") return undefined;
    const allies = units.filter(
      (unit) => unit.team === me.team && !unit.info.prop && unit.alive !== (skill.targets === "dead"),
    );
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
