// A battle and its clients without sockets between them, so that thousands of ticks take a moment.
import { Protocol } from "@colyseus/core";
import { Reflection, type DataChange } from "@colyseus/schema";
import { decodeEvents, type BattleState, type WireEvent } from "../../../shared/wire/index.ts";
import { runLine } from "../../src/console/index.ts";
import { Battle, type Command, type Pack } from "../../src/engine/index.ts";
import { Projection, type Viewer } from "../../src/rooms/index.ts";

/** A stock decoder that throws on anything amiss, and all that it has been sent. */
export class Screen {
  readonly viewer: Viewer;
  readonly decoder;
  readonly patches: Buffer[] = [];
  /** What the last tick's messages assigned, kept or not, and their events. */
  changes: DataChange[] = [];
  events: WireEvent[] = [];
  online = false;

  constructor(projection: Projection, player: string) {
    this.viewer = projection.addViewer(player);
    this.decoder = Reflection.decode(projection.handshake);
    this.decoder.strict = true;
    this.decoder.triggerChanges = (changes) => this.changes.push(...changes);
  }

  get state(): BattleState {
    return this.decoder.state as BattleState;
  }

  unit(name: string) {
    return [...this.state.units.values()].find((unit) => unit.name === name);
  }

  read(message: Buffer): void {
    const at = { offset: 1 };
    if (message[0] === Protocol.ROOM_STATE) this.decoder.decodeResync(message, at);
    else {
      this.decoder.decode(message, at);
      this.patches.push(message);
      this.events.push(...decodeEvents(this.state.events));
    }
    if (at.offset !== message.length) throw new Error("a message was cut off");
  }
}

export class Cinema {
  readonly battle: Battle;
  readonly projection: Projection;
  readonly screens: Screen[] = [];

  constructor(pack: Pack, encounter: string, state?: BattleState) {
    this.battle = new Battle(pack, { seed: 1, encounter, console: runLine });
    this.projection = new Projection(this.battle, state);
  }

  seat(player: string, seat?: number): Screen {
    this.apply({ type: "takeSeat", player, name: player, seat });
    return this.watch(player);
  }

  watch(player: string): Screen {
    const screen = new Screen(this.projection, player);
    this.screens.push(screen);
    this.show(true);
    this.connect(screen);
    return screen;
  }

  connect(screen: Screen): void {
    screen.read(this.projection.fullState(screen.viewer));
    screen.online = true;
  }

  run(ticks: number, ...lines: string[]): void {
    for (const line of lines) this.apply({ type: "console", line });
    for (const screen of this.screens) [screen.changes, screen.events] = [[], []];
    for (let tick = 0; tick < ticks; tick++) {
      this.battle.step();
      if (this.battle.tick % this.projection.every === 0) this.show();
    }
  }

  private apply(command: Command): void {
    const { code } = this.battle.apply(command);
    if (code !== "ok") throw new Error(`${JSON.stringify(command)} gave ${code}`);
  }

  private show(forAll = false): void {
    this.projection.flush(forAll);
    for (const screen of this.screens)
      for (const frame of [screen.viewer.earlier, screen.viewer.frame])
        if (frame && screen.online) screen.read(frame.payload);
  }
}
