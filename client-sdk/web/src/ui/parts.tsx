import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Buff, UnitInfo } from "../../../src/index.ts";
import { tintOf } from "../draw/actor.ts";
import { figureOf } from "../draw/figures/index.ts";
import { Rig } from "../draw/figures/rig.ts";
import { nameOf } from "../draw/scene.ts";
import { blot, clamp, LIFT, penOf } from "../draw/paint.ts";
import { iconOf } from "./icons.ts";
import { countdown } from "./words.ts";

/** How long a tooltip stays after a tap. */
const TIP_MS = 4000;

/** For a button that another takes the place of: the second click of a double click was not meant for that one. */
export const firstClick =
  (act: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail <= 1) act();
  };

interface BarProps {
  value: number;
  max: number;
  color: string;
  label: string;
  shield?: number;
  children?: ComponentChildren;
}

export function Bar({ value, max, color, label, shield = 0, children }: BarProps): JSX.Element {
  const part = (amount: number): { transform: string } => ({
    transform: `scaleX(${max > 0 ? clamp(amount / max) : 0})`,
  });
  return (
    <div
      class="bar"
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
      style={{ "--bar": color }}
    >
      <i class="lost" style={part(value)} />
      <i class="level" style={part(value)} />
      <i class="ward" style={part(shield)} />
      <span>{children}</span>
    </div>
  );
}

/** Darkens a share of an icon, clockwise. */
export function Sweep({ dark, from }: { dark: number; from: "start" | "end" }): JSX.Element {
  const [first, second, turn] = from === "start" ? ["#0009", "#0000", dark] : ["#0000", "#000b", 1 - dark];
  return (
    <i
      class="sweep"
      style={{ background: `conic-gradient(${first} ${Math.round(clamp(turn) * 100)}%, ${second} 0)` }}
    />
  );
}

/** Letters that stand in for an emoji are marked, so that they can make way for a countdown. */
export function Icon({ info }: { info: Parameters<typeof iconOf>[0] }): JSX.Element {
  const shown = iconOf(info);
  return <span class={`icon ${shown === info.icon ? "" : "letters"}`}>{shown}</span>;
}

function BuffIcon({ buff }: { buff: Buff }): JSX.Element {
  const { info, stacks, remaining, duration, source, skill } = buff;
  const timed = Number.isFinite(remaining);
  const [tapped, setTapped] = useState(false);
  useEffect(() => {
    if (!tapped) return;
    const hide = (): void => setTapped(false);
    const timer = setTimeout(hide, TIP_MS);
    document.addEventListener("pointerdown", hide, true);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("pointerdown", hide, true);
    };
  }, [tapped]);
  return (
    <li
      class={`buff tipped ${info.tags.includes("debuff") ? "harmful" : ""} ${tapped ? "tapped" : ""}`}
      // The focus, and so the tooltip, would stay after a click.
      onMouseDown={(event) => event.preventDefault()}
      onPointerUp={({ pointerType }) => setTapped(pointerType !== "mouse")}
      tabIndex={0}
      aria-label={info.name}
    >
      <Icon info={info} />
      {timed && <Sweep dark={1 - remaining / duration} from="start" />}
      {timed && <small>{countdown(remaining)}</small>}
      {stacks > 1 && <b>{stacks}</b>}
      <span class="tip" role="tooltip">
        <strong>{stacks > 1 ? `${info.name} ×${stacks}` : info.name}</strong>
        {info.description}
        <span class="dim">
          From {source ? nameOf(source) : "someone unseen"}
          {skill && ` (${skill.name})`}
          {timed && `, ${remaining.toFixed(1)} s left`}
        </span>
      </span>
    </li>
  );
}

export function Buffs({ buffs, most }: { buffs: readonly Buff[]; most: number }): JSX.Element {
  return (
    <ul class="buffs">
      {buffs.slice(-most).map((buff) => (
        <BuffIcon key={buff} buff={buff} />
      ))}
    </ul>
  );
}

/** A template's figure, standing; or its head and shoulders. */
export function Portrait({ info, close = false }: { info: UnitInfo; close?: boolean }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = close ? 64 : 192;
  useEffect(() => {
    if (!canvas.current) return;
    const pen = penOf(canvas.current);
    const figure = figureOf(info);
    const scale = (size / (figure.height * LIFT)) * (close ? 1.25 : 0.66);
    pen.resetTransform();
    pen.clearRect(0, 0, size, size);
    pen.setTransform(scale, 0, 0, scale, size / 2, size * (close ? 1.36 : 0.85));
    blot(pen, "#00000055", 0, 0, 0.6, 0.26);
    const rig = new Rig(1.95, 1);
    const still = { time: 0, progress: 0, side: 1, stride: 0, pace: 0, airborne: false, poses: "" };
    figure.build(rig, { ...still, act: "idle", color: tintOf(info) });
    rig.draw(pen);
  }, [info, close, size]);
  return <canvas ref={canvas} width={size} height={size} aria-hidden="true" />;
}

export function Problem({ text }: { text: string }): JSX.Element | null {
  if (!text) return null;
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}
