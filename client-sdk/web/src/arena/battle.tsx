import type { JSX, TargetedPointerEvent } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  arenaOf,
  type BattleClient,
  type FrayClient,
  OfflineBattle,
  type Point,
} from "../../../src/index.ts";
import { clamp, mix } from "../draw/paint.ts";
import type { Scene } from "../draw/scene.ts";
import { useRefresh, useStage } from "../ui/hooks.ts";
import { bindingsFor, listenToKeys } from "../ui/keyboard.ts";
import { Board, Lines } from "../ui/mode.tsx";
import { clock, countdown } from "../ui/words.ts";
import { Chat, Talk, TalkButtons } from "./chat.tsx";
import { Chronicle, Log } from "./chronicle.tsx";
import { Keys, TouchControls } from "./controls.tsx";
import { Help, Leave } from "./corner.tsx";
import { Foes, type HudProps, Party, Self } from "./frames.tsx";
import { useReadyUnlessLobby, WaitingRoom } from "./lobby.tsx";
import { Meter, useTotals } from "./meter.tsx";
import { Pause, SaveReplay } from "./offline.tsx";
import { Pilot } from "./pilot.ts";
import { Result } from "./result.tsx";
import { Follow, showFog, WorldMap } from "./world.tsx";

/** A mouse that has lain still this long is not what the player is aiming with. */
const AIM_MS = 4000;
/** The camera looks a little low, since the skill bar covers more than the boss frame. */
const SKILL_BAR_METRES = 1.2;
/** On an upright phone, thumbs and offers cover the lower half. */
const THUMBS_METRES = 4.5;
const MOUSE_BUTTONS = ["attack", "guard"];

interface BattleProps {
  fray: FrayClient;
  battle: BattleClient;
  onLeave(again: boolean): void;
  onRematch(): Promise<void>;
  onTeam(team: number): void;
}

function sceneOf(battle: BattleClient, pilot: Pilot, small: boolean): Scene {
  const { catalog, units, areas, me, objectives, openWalls } = battle;
  const arena = arenaOf(catalog.motion.arenas[battle.encounter?.arena ?? -1]);
  const { enemy, team, chosen } = pilot;
  const living = units.filter((unit) => unit.alive);
  const followed = me?.alive
    ? me
    : (living.find(({ id }) => id === chosen) ??
      battle.following?.unit ??
      (battle.encounter?.view.radius ? me : null) ??
      living.find((unit) => unit.team === team && !unit.info.prop) ??
      me);
  const from = followed ?? { x: 0, y: 0 };
  // The camera leans towards the enemy, so that both stay in view.
  // Where there is ground to hold, a far enemy is not what the player is heading for.
  const far =
    enemy && objectives.some(({ radius }) => radius) && Math.hypot(enemy.x - from.x, enemy.y - from.y) > 14;
  const lean = enemy && !far ? clamp(4.5 / Math.hypot(enemy.x - from.x, enemy.y - from.y), 0, 0.4) : 0;
  const focus = {
    x: mix(from.x, enemy?.x ?? 0, lean),
    y:
      mix(from.y, enemy?.y ?? 0, lean) +
      (small && innerHeight > innerWidth ? THUMBS_METRES : SKILL_BAR_METRES),
  };
  const span = small ? { across: 17, down: 21 } : { across: 24, down: 27 };
  const marked = { own: me?.id ?? null, target: enemy?.id ?? null, usable: pilot.usable?.id ?? null };
  return { catalog, arena, openWalls, objectives, units, areas, team, ...marked, focus, span };
}

function noticeOf(battle: BattleClient): string {
  if (battle.outcome) return "";
  if (battle.status === "reconnecting") return "Reconnecting…";
  if (battle.paused)
    return battle instanceof OfflineBattle ? "Paused" : "Waiting for the others to come back…";
  if (battle.phase === "waiting") return battle.code ? "" : "Waiting for players…";
  const respawnIn = battle.me?.seat?.respawnIn ?? null;
  if (respawnIn !== null) return `You have fallen. Back in ${countdown(respawnIn)}`;
  if (battle.me?.alive === false) return "You have fallen";
  return "";
}

/** A button that kept the focus after a click would take Space from the fight. */
function keepFocus(event: MouseEvent): void {
  if ((event.target as Element).closest("button")) event.preventDefault();
}

function Hud({
  fray,
  battle,
  pilot,
  chronicle,
  talk,
  onLeave,
  onRematch,
  onTeam,
}: BattleProps & HudProps & { chronicle: Chronicle; talk: Talk }): JSX.Element {
  useRefresh(10);
  const [open, setOpen] = useState(false);
  const { me, lobby, network, catalog, timeLeft } = battle;
  const meter = <Meter battle={battle} totals={useTotals(battle)} viewer={pilot.team} />;
  const keys = (
    <Keys
      bindings={bindingsFor(catalog.buttons)}
      things={battle.units.some(({ info }) => info.interact)}
      talk={talk.can}
    />
  );
  return (
    <>
      <div class="hud" onMouseDown={keepFocus}>
        <Party battle={battle} pilot={pilot} />
        <Foes battle={battle} pilot={pilot}>
          <p class="notice" role="status">
            {noticeOf(battle)}
          </p>
          <Lines lines={chronicle.news} />
        </Foes>
        <div class="status">
          <time>{clock(Number.isFinite(timeLeft) ? timeLeft : battle.time)}</time>
          {battle instanceof OfflineBattle ? (
            <span class="dim">Offline</span>
          ) : (
            <>
              <span class="dim">
                {Math.round(network.ping)} ms · {(network.bytesPerSecond / 1000).toFixed(1)} kB/s
              </span>
              <span class="dim">
                {!me ? "Watching" : battle.code ? "Code" : "Room"} <code>{battle.code || battle.roomId}</code>
              </span>
            </>
          )}
          <div class="row">
            {battle instanceof OfflineBattle && <Pause battle={battle} />}
            <button class="button small toggle" aria-pressed={open} onClick={() => setOpen(!open)}>
              Log
            </button>
            {me && <Help battle={battle}>{keys}</Help>}
            <Leave battle={battle} onLeave={() => onLeave(false)} />
          </div>
          <TalkButtons talk={talk} />
          <WorldMap battle={battle} pilot={pilot} />
          <Follow battle={battle} pilot={pilot} />
        </div>
        <div class={`chronicle ${open ? "open" : ""}`}>
          {meter}
          <Log chronicle={chronicle} />
        </div>
        {me && keys}
        {me && <Self battle={battle} pilot={pilot} me={me} />}
        {me && <TouchControls player={pilot} buttons={catalog.buttons} />}
        {lobby && battle.code && <WaitingRoom battle={battle} lobby={lobby} onTeam={onTeam} />}
        <Chat battle={battle} talk={talk} />
      </div>
      {battle.outcome && (
        <Result
          fray={fray}
          battle={battle}
          outcome={battle.outcome}
          eager={talk.eager}
          onLeave={onLeave}
          onRematch={onRematch}
        >
          <Board standing={battle} objectives={[]} viewer={pilot.team} />
          {meter}
          {battle instanceof OfflineBattle && <SaveReplay battle={battle} />}
        </Result>
      )}
    </>
  );
}

export function BattleScreen(props: BattleProps): JSX.Element {
  const { battle } = props;
  const pilot = useMemo(() => new Pilot(battle), [battle]);
  const chronicle = useMemo(() => new Chronicle(), []);
  const talk = useMemo(() => new Talk(battle), [battle]);
  useReadyUnlessLobby(battle);
  const mouse = useRef<(Point & { at: number; buttons: number }) | null>(null);
  const fog = useRef<HTMLCanvasElement>(null);
  const { canvas, stage } = useStage((drawn, now) => {
    battle.update();
    drawn.draw(sceneOf(battle, pilot, Math.min(innerWidth, innerHeight) < 520), now);
    showFog(fog.current, drawn, battle, pilot.team);
    pilot.aim = mouse.current && now - mouse.current.at < AIM_MS ? drawn.groundAt(mouse.current) : null;
  });

  useEffect(() => {
    const stopKeys = listenToKeys(document.body, bindingsFor(battle.catalog.buttons), pilot);
    const stopCombat = battle.on("combat", (event) => {
      chronicle.add(event, battle.me?.id ?? null);
      if (event.type === "damage" || event.type === "heal") stage.current?.showHit(event);
      else if (event.type === "cast" && event.source) stage.current?.showCast(event.source.id);
    });
    const stopNews = battle.on("announcement", (announcement) => chronicle.announce(announcement));
    const stopSeats = battle.on("tick", () => chronicle.watch(battle));
    return () => {
      stopSeats();
      stopNews();
      stopKeys();
      stopCombat();
    };
  }, [battle, pilot, chronicle, stage]);

  useEffect(() => {
    const stop = talk.listen((ping) => stage.current?.showPing(ping));
    const ping = ({ code, repeat, ctrlKey, metaKey }: KeyboardEvent): void => {
      if (code !== "KeyG" || repeat || ctrlKey || metaKey) return;
      talk.ping(mouse.current ? stage.current?.groundAt(mouse.current) : battle.me);
    };
    document.body.addEventListener("keydown", ping);
    return () => {
      stop();
      document.body.removeEventListener("keydown", ping);
    };
  }, [battle, talk, stage]);

  function point(event: TargetedPointerEvent<HTMLCanvasElement>): void {
    const spot = { x: event.offsetX, y: event.offsetY };
    if (event.type === "pointerdown" && talk.pointing) return talk.ping(stage.current?.groundAt(spot));
    if (event.type === "pointerdown") {
      event.currentTarget.setPointerCapture(event.pointerId);
      pilot.chosen = stage.current?.unitAt(spot) ?? pilot.chosen;
    }
    if (event.pointerType !== "mouse") return;
    const changed = event.buttons ^ (mouse.current?.buttons ?? 0);
    MOUSE_BUTTONS.forEach((button, bit) => {
      if (changed & (1 << bit) && battle.catalog.buttons.includes(button))
        pilot.button(button, (event.buttons & (1 << bit)) !== 0);
    });
    mouse.current = { ...spot, at: event.timeStamp, buttons: event.buttons };
  }

  return (
    <div class="battle" onContextMenu={(event) => event.preventDefault()}>
      <canvas
        ref={canvas}
        class="fill"
        aria-label="The arena"
        onPointerDown={point}
        onPointerMove={point}
        onPointerUp={point}
        onPointerLeave={() => (mouse.current = null)}
      />
      {battle.encounter?.view.fog && <canvas ref={fog} class="fill fog" />}
      <div class="fill vignette" />
      <Hud {...props} pilot={pilot} chronicle={chronicle} talk={talk} />
    </div>
  );
}
