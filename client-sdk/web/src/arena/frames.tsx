import type { ComponentChildren, JSX } from "preact";
import type { BattleClient, Buff, Catalog, Skill, SkillInfo, Unit } from "../../../src/index.ts";
import { colorOfResource } from "../draw/actor.ts";
import { nameOf } from "../draw/scene.ts";
import { Board, PluginValues, Resources, teamName } from "../ui/mode.tsx";
import { Bar, Buffs, Icon, Portrait, Sweep } from "../ui/parts.tsx";
import { countdown, number, RESULT_WORDS } from "../ui/words.ts";
import { isBoss, type Pilot } from "./pilot.ts";
import { Prompts } from "./prompts.tsx";
import { partyOf } from "./world.tsx";

export interface HudProps {
  battle: BattleClient;
  pilot: Pilot;
}

/** A class's passives would fill every frame alike. */
const matters = ({ remaining, info }: Buff): boolean =>
  Number.isFinite(remaining) || info.tags.includes("debuff");

export function Party({ battle, pilot }: HudProps): JSX.Element {
  return (
    <ul class="party" aria-label="Party">
      {!battle.seat && battle.seats.some(({ team }) => team !== pilot.team) && (
        <li>
          <h2 class="good">{teamName(pilot.team)}</h2>
        </li>
      )}
      {partyOf(battle, pilot.team).map(({ index, name, unit, present, respawnIn }) => {
        if (!unit) return null;
        const marks = [
          unit === battle.me && "own",
          unit.id === pilot.chosen && "chosen",
          !unit.alive && "dead",
        ];
        return (
          <li
            key={index}
            class={`panel frame ${marks.filter(Boolean).join(" ")}`}
            onPointerDown={() => pilot.choose(unit.id)}
          >
            <Portrait info={unit.info} close />
            <div class="row spread">
              <b class="cut">{nameOf(unit)}</b>
              {respawnIn === null ? (
                <small>{!unit.alive ? "dead" : present ? unit.info.name : name ? "away" : "bot"}</small>
              ) : (
                <time>{countdown(respawnIn)}</time>
              )}
            </div>
            <Bar
              label={unit.name}
              value={unit.hp}
              max={unit.maxHp}
              shield={unit.shield}
              color="var(--health)"
            />
            {unit !== battle.me && <Buffs buffs={unit.buffs.filter(matters)} most={4} />}
          </li>
        );
      })}
    </ul>
  );
}

function Foe({ unit }: { unit: Unit }): JSX.Element {
  return (
    <section class={`foe ${isBoss(unit) ? "boss" : ""}`}>
      <header class="row spread">
        <span class="cut">{nameOf(unit)}</span>
        <span>{Math.ceil((unit.hp / unit.maxHp) * 100)}%</span>
      </header>
      <Bar label={unit.name} value={unit.hp} max={unit.maxHp} shield={unit.shield} color="#c9302c">
        {number(unit.hp)} / {number(unit.maxHp)}
      </Bar>
      <Resources resources={unit.resources} />
      <PluginValues values={unit.values} />
      <Buffs buffs={unit.buffs} most={12} />
    </section>
  );
}

/** The standing, the bosses, the player's target if it is something else, and then `children`. */
export function Foes({ battle, pilot, children }: HudProps & { children: ComponentChildren }): JSX.Element {
  // A neutral boss is a side matter, until somebody fights it.
  const bosses = battle.units
    .filter((unit) => isBoss(unit) && (unit.team !== 0 || (unit.alive && unit.hp < unit.maxHp)))
    .slice(0, 2);
  const { enemy } = pilot;
  const picked = enemy && !bosses.includes(enemy) && (bosses.length === 0 || enemy.id === pilot.chosen);
  return (
    <div class="foes">
      <Board standing={battle} objectives={battle.objectives} viewer={pilot.team} />
      {[...bosses, ...(picked ? [enemy] : [])].map((unit) => (
        <Foe key={unit.id} unit={unit} />
      ))}
      {children}
    </div>
  );
}

/** A skill's costs, cooldown and range. */
export function factsOf(
  { mana, cost, cooldown, range }: SkillInfo,
  { resources, tickRate }: Catalog,
): string {
  const costs = Object.entries(cost).map(
    ([id, amount]) =>
      `${amount === null ? "Costs" : number(amount)} ${resources.find((each) => each.id === id)?.name}`,
  );
  const facts = [
    mana && `${mana} mana`,
    ...costs,
    cooldown && `${number(cooldown / tickRate)} s cooldown`,
    range && `${range} m`,
  ];
  return facts.filter(Boolean).join(" · ");
}

function SkillSlot({ battle, pilot, skill, index }: HudProps & { skill: Skill; index: number }): JSX.Element {
  const { info, charges, remaining, duration, unmet } = skill;
  const costs = Object.entries(info.cost).map(([id, amount]) => ({
    amount,
    resource: battle.catalog.resources.find((each) => each.id === id)!,
    held: battle.me?.resources.find((each) => each.info.id === id)?.value ?? 0,
  }));
  const poor =
    (info.mana ?? 0) > (battle.me?.mana ?? 0) || costs.some(({ amount, held }) => (amount ?? 0) > held);

  return (
    <button
      class={`slot tipped ${poor ? "poor" : ""} ${unmet ? "unmet" : ""}`}
      aria-disabled={unmet}
      aria-label={info.name}
      tabIndex={-1}
      onPointerDown={() => pilot.cast(index)}
    >
      <Icon info={info} />
      {remaining > 0 && <Sweep dark={remaining / duration} from="end" />}
      {remaining > 0 && charges === 0 && <b>{countdown(remaining)}</b>}
      {(info.charges > 1 || charges > 1) && <small>{charges}</small>}
      {costs[0]?.amount ? (
        <i class="cost" style={{ color: colorOfResource(costs[0].resource) }}>
          {number(costs[0].amount)}
        </i>
      ) : null}
      {index < 10 && index >= (battle.offer?.options.length ?? 0) && <kbd>{(index + 1) % 10}</kbd>}
      <span class="tip" role="tooltip">
        <strong>{info.name}</strong>
        {info.description}
        {unmet && <em>{RESULT_WORDS.unmet}</em>}
        <span class="dim">{factsOf(info, battle.catalog)}</span>
      </span>
    </button>
  );
}

export function Self({ battle, pilot, me }: HudProps & { me: Unit }): JSX.Element {
  return (
    <div class="self">
      <div class="above">
        <p class="refusal" role="status">
          {pilot.notice}
        </p>
        <Prompts battle={battle} pilot={pilot} me={me} />
      </div>
      <PluginValues values={me.values} />
      <Buffs buffs={me.buffs} most={24} />
      <Bar label="Health" value={me.hp} max={me.maxHp} shield={me.shield} color="var(--health)">
        {number(me.hp)} / {number(me.maxHp)}
        {me.shield > 0 && ` +${number(me.shield)}`}
      </Bar>
      {me.maxMana > 0 && (
        <Bar label="Mana" value={me.mana} max={me.maxMana} color="var(--mana)">
          {Math.floor(me.mana)}
        </Bar>
      )}
      <Resources resources={me.resources} />
      <div class="slots">
        {battle.skills.map((skill, index) => (
          <SkillSlot key={skill.info.id} battle={battle} pilot={pilot} skill={skill} index={index} />
        ))}
      </div>
    </div>
  );
}
