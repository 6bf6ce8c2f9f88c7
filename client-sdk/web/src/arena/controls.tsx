import { Fragment, type JSX, type TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";
import type { Binding, Player } from "../ui/keyboard.ts";

const KNOB_TRAVEL = 40;
const STICK_STEPS = 10;

interface KeysProps {
  bindings: readonly Binding[];
  things: boolean;
  talk: { chat: boolean; pings: boolean };
}

export function Keys({ bindings, things, talk }: KeysProps): JSX.Element {
  const mouse: Record<string, string> = { attack: "click", guard: "right click" };
  const rows = [
    { caps: ["W", "A", "S", "D"], does: "move" },
    ...bindings.map(({ cap, button }) => ({
      caps: [cap],
      does: mouse[button] ? `${button} (${mouse[button]})` : button,
    })),
    { caps: ["Q"], does: "next target" },
    ...(things ? [{ caps: ["E"], does: "use" }] : []),
    ...(talk.pings ? [{ caps: ["G"], does: "ping" }] : []),
    ...(talk.chat ? [{ caps: ["T"], does: "chat" }] : []),
  ];
  return (
    <div class="panel keys" aria-label="Controls">
      {rows.map(({ caps, does }) => (
        <Fragment key={does}>
          <span>
            {caps.map((cap) => (
              <kbd key={cap}>{cap}</kbd>
            ))}
          </span>
          <span>{does}</span>
        </Fragment>
      ))}
    </div>
  );
}

/** A thumb stick and a pad of buttons, shown on touch screens. */
export function TouchControls({
  player,
  buttons,
}: {
  player: Player;
  buttons: readonly string[];
}): JSX.Element {
  const [knob, setKnob] = useState({ x: 0, y: 0 });

  function steer(x: number, y: number): void {
    setKnob({ x, y });
    // Coarse steps keep a trembling thumb from sending a message every tick.
    player.move(Math.round(x * STICK_STEPS) / STICK_STEPS, Math.round(y * STICK_STEPS) / STICK_STEPS);
  }

  function drag(event: TargetedPointerEvent<HTMLDivElement>): void {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const box = event.currentTarget.getBoundingClientRect();
    const x = (event.clientX - box.left - box.width / 2) / KNOB_TRAVEL;
    const y = (event.clientY - box.top - box.height / 2) / KNOB_TRAVEL;
    const length = Math.max(1, Math.hypot(x, y));
    steer(x / length, y / length);
  }

  return (
    <>
      <div
        class="touch stick"
        aria-label="Move"
        onPointerDown={drag}
        onPointerMove={drag}
        onLostPointerCapture={() => steer(0, 0)}
      >
        <i style={{ translate: `${knob.x * KNOB_TRAVEL}px ${knob.y * KNOB_TRAVEL}px` }} />
      </div>
      <div class="touch pad">
        {buttons.map((button) => (
          <button
            key={button}
            class="slot"
            onPointerDown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              player.button(button, true);
            }}
            onLostPointerCapture={() => player.button(button, false)}
          >
            {button}
          </button>
        ))}
      </div>
    </>
  );
}
