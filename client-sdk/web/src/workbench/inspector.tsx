import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FrameHit, FrameMode } from "../../../../shared/workbench.ts";
import { Choice, PluginValues, Resources, teamName } from "../ui/mode.tsx";
import { Bar } from "../ui/parts.tsx";
import { messageOf, number } from "../ui/words.ts";
import { type Link, resourcesOf, type Sight } from "./link.ts";

function resultOf({ outcome, type, amount, absorbed, crit }: FrameHit): string {
  if (amount === 0 && absorbed > 0) return "absorbed";
  return outcome === "landed" ? `${type === "heal" ? "+" : ""}${amount}${crit ? "!" : ""}` : outcome;
}

function EncounterVars({ names, vars, teamVars }: FrameMode): JSX.Element | null {
  const rows = [
    ...names.vars.map(({ id, secret }) => ({ label: id, secret, value: vars[id] })),
    ...Object.entries(teamVars).flatMap(([team, own]) =>
      names.teamVars.map(({ id, secret }) => ({
        label: `${teamName(Number(team))} ${id}`,
        secret,
        value: own[id],
      })),
    ),
  ];
  if (rows.length === 0) return null;
  return (
    <>
      <h2>Encounter</h2>
      <div class="stats" aria-label="Encounter vars">
        {rows.map(({ label, secret, value = 0 }) => (
          <p key={label} class="line row spread">
            <span class="dim cut">
              {label} {secret && <i>secret</i>}
            </span>{" "}
            <b>{number(value)}</b>
          </p>
        ))}
      </div>
    </>
  );
}

/** One unit's stats and hits, each a button that asks why. */
export function Inspector({ link, sight: { frame, catalog } }: { link: Link; sight: Sight }): JSX.Element {
  const [why, setWhy] = useState({ take: 0, text: "" });
  // The list holds still under the pointer, so that a hit can be clicked while more land.
  const [held, setHeld] = useState<{ take: number; tick: number; hits: FrameHit[] } | null>(null);
  const { inspection, units, take, tick } = frame;
  const unit = units.find(({ id }) => id === inspection?.unit);
  const explain = (asking: Promise<string>): void =>
    void asking.catch(messageOf).then((text) => setWhy({ take, text }));
  if (!inspection || !unit)
    return (
      <section class="pane inspector">
        <p class="empty">Nobody is here. Spawn a unit from the console.</p>
        <EncounterVars {...frame.mode} />
      </section>
    );
  const { offer, respawnAt } = inspection;
  const secondsTo = (until: number | null): number => ((until ?? Infinity) - tick) / catalog.tickRate;
  const hits = held?.take === take && held.tick <= tick && held.hits.length > 0 ? held.hits : inspection.hits;

  return (
    <section class="pane inspector">
      <header class="row">
        <select
          class="grow"
          aria-label="Unit"
          value={unit.id}
          onChange={(event) => (link.inspected = Number(event.currentTarget.value))}
        >
          {units.map(({ id, name }) => (
            <option key={id} value={id}>
              {name} @{id}
            </option>
          ))}
        </select>
        <span class="dim">{number(inspection.mana)} mana</span>
      </header>
      <Bar label="Health" value={unit.hp} max={unit.maxHp} shield={unit.shield} color="var(--health)">
        {number(unit.hp)} / {number(unit.maxHp)}
        {respawnAt !== null && `, back in ${secondsTo(respawnAt).toFixed(1)} s`}
      </Bar>
      <Resources resources={resourcesOf(unit, catalog)} />
      <PluginValues values={inspection.values} />
      {offer && (
        <Choice
          options={offer.options.map((index) => catalog.buffs[index]!)}
          remaining={secondsTo(offer.until)}
          stacksOf={({ id }) =>
            inspection.spans
              .find((span) => !span.reason && catalog.buffs[span.buff]?.id === id)
              ?.stacks.at(-1)?.count ?? 0
          }
          onChoose={(option) => link.tell("line", { line: `choose @${unit.id} ${option}` })}
        />
      )}
      <EncounterVars {...frame.mode} />
      <h2>Stats</h2>
      <div class="stats" aria-label="Stats">
        {inspection.stats.map(({ id, value, modified }) => (
          <button
            key={id}
            class="line row spread"
            onClick={() => explain(link.ask("whyStat", { unit: unit.id, stat: id }))}
          >
            <span class="dim cut">{id}</span> <b class={modified ? "good" : ""}>{number(value)}</b>
          </button>
        ))}
      </div>
      <h2>Hits</h2>
      <div
        class="hits"
        aria-label="Hits"
        onPointerEnter={() => setHeld({ take, tick, hits: inspection.hits })}
        onPointerLeave={() => setHeld(null)}
      >
        {hits.toReversed().map((hit) => (
          <button key={hit.id} class="line row" onClick={() => explain(link.ask("whyHit", { hit: hit.id }))}>
            <span class="dim">{(hit.tick / catalog.tickRate).toFixed(2)}s</span>{" "}
            <span class="grow cut">
              {hit.cause || hit.type}{" "}
              <span class="dim">
                {hit.target.id === unit.id
                  ? hit.source && `from ${hit.source.name}`
                  : `on ${hit.target.name}`}
              </span>
            </span>{" "}
            <b class={hit.type === "heal" ? "good" : ""}>{resultOf(hit)}</b>
          </button>
        ))}
      </div>
      <h2>{why.text && why.take !== take ? "Why, before it started over" : "Why"}</h2>
      <pre class={why.take === take ? "" : "dim"} aria-label="Why">
        {why.text || "Click a hit or a stat."}
      </pre>
    </section>
  );
}
