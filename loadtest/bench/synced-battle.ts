import { Battle, type Pack } from "../../server/src/engine/index.ts";
import { Projection, type Viewer } from "../../server/src/rooms/index.ts";

/** What a room does in a tick, without its sockets: step the battle, and make a spectator's patch. */
export class SyncedBattle {
  readonly battle: Battle;
  /** The state before the first patch, without the byte that names the message. */
  readonly first: Uint8Array;
  private readonly projection: Projection;
  private readonly viewer: Viewer;

  constructor(pack: Pack) {
    this.battle = new Battle(pack, { seed: 1, encounter: "benchmark" });
    this.projection = new Projection(this.battle);
    this.viewer = this.projection.addViewer("spectator");
    this.projection.flush();
    this.first = this.projection.fullState(this.viewer).subarray(1);
  }

  tick(): Uint8Array {
    this.battle.step();
    this.projection.flush();
    return this.viewer.frame!.payload.subarray(1);
  }
}
