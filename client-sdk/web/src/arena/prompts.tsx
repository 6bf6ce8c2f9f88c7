import type { JSX } from "preact";
import type { Unit } from "../../../src/index.ts";
import { Choice } from "../ui/mode.tsx";
import type { HudProps } from "./frames.tsx";

/** What the player is being asked, and what they could use. The battle goes on meanwhile. */
export function Prompts({ battle, pilot, me }: HudProps & { me: Unit }): JSX.Element {
  const { offer, usable } = pilot;
  return (
    <div class="prompts">
      {usable && (
        <button class="button use cut" tabIndex={-1} onPointerDown={() => pilot.interact()}>
          <kbd>E</kbd> <b>{usable.info.interact?.name}</b> {usable.name}
        </button>
      )}
      {offer && !battle.outcome && (
        <Choice
          key={offer.id}
          options={offer.options}
          remaining={offer.remaining}
          stacksOf={(option) => me.buffs.find(({ info }) => info === option)?.stacks ?? 0}
          onChoose={(option) => pilot.answer(offer.id, option)}
        />
      )}
    </div>
  );
}
