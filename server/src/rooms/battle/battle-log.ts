import type { Logger } from "pino";
import type { Battle, Buff, Observer } from "../../engine/index.ts";
import type { RoomHost } from "../host.ts";

/** A broken formula may fail on every tick, so each place is logged once, and only so many places. */
const PLACES_LOGGED = 100;

/** Logs a battle's problems. At debug level it follows every buff too; otherwise that costs nothing. */
export function logBattle(battle: Battle, log: Logger, metrics: RoomHost["metrics"]): void {
  const places = new Set<string>();
  battle.watch({
    problem({ kind, place, message }) {
      metrics.problem(kind);
      if (places.has(place) || places.size >= PLACES_LOGGED) return;
      places.add(place);
      log.warn({ kind, place, tick: battle.tick }, message);
    },
  });
  if (log.isLevelEnabled("debug")) battle.watch(buffLogger(battle, log));
}

function buffLogger(battle: Battle, log: Logger): Observer {
  const write = (buff: Buff, what: string): void => {
    const left = (buff.endsAt - battle.tick) / battle.pack.settings.tickRate;
    const line = {
      tick: battle.tick,
      instance: buff.id,
      config: buff.config.id,
      stacks: buff.stacks,
      source: buff.source?.id ?? null,
      owner: buff.owner.id,
      remaining: left === Infinity ? null : Math.max(0, left),
      reason: buff.reason ?? null,
    };
    log.debug(line, `buff ${what}`);
  };
  return { buffChanged: write, pulsed: (buff) => write(buff, "ticked") };
}
