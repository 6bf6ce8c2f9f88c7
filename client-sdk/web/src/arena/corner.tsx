// The buttons in a battle's corner that open a dialog.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { BattleClient } from "../../../src/index.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Icon } from "../ui/parts.tsx";
import { factsOf } from "./frames.tsx";

/** Asks first, if there is a seat to lose. */
export function Leave({ battle, onLeave }: { battle: BattleClient; onLeave(): void }): JSX.Element {
  const [asking, setAsking] = useState(false);
  const atStake = battle.seat !== null && battle.phase === "running" && !battle.outcome;
  return (
    <>
      <button class="button small" onClick={() => (atStake ? setAsking(true) : onLeave())}>
        Leave
      </button>
      {asking && atStake && (
        <Dialog label="Leave" class="result question" onClose={() => setAsking(false)}>
          <p>If you leave now, you give up the battle and any loot from it.</p>
          <div class="row actions">
            <button class="button primary" onClick={() => setAsking(false)}>
              Stay
            </button>
            <button class="button" onClick={onLeave}>
              Give up and leave
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** All that tooltips say, for a screen that has no room for them or nothing to point with. `children` are the keys. */
export function Help({
  battle,
  children,
}: {
  battle: BattleClient;
  children: ComponentChildren;
}): JSX.Element {
  const [open, setOpen] = useState(false);
  const entries = [
    ...battle.skills.map(({ info }) => ({ info, facts: factsOf(info, battle.catalog) })),
    ...(battle.me?.buffs ?? []).map(({ info, stacks }) => ({ info, facts: stacks > 1 ? `×${stacks}` : "" })),
  ];
  return (
    <>
      <button class="button small" aria-label="Help" onClick={() => setOpen(true)}>
        ?
      </button>
      {open && !battle.outcome && (
        <Dialog label="Skills and buffs" class="loadout help" onClose={() => setOpen(false)}>
          <header class="row spread">
            <h1>Skills and buffs</h1>
            <button class="button primary" onClick={() => setOpen(false)}>
              Done
            </button>
          </header>
          {children}
          <ul>
            {entries.map(({ info, facts }, index) => (
              <li key={index} class="item row">
                <Icon info={info} />
                <div class="grow">
                  <strong>{info.name}</strong> <span class="dim">{facts}</span>
                  <small class="effect">{info.description}</small>
                </div>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
