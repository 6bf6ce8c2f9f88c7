import { Encoder } from "@colyseus/schema";
import { Battle, type Pack } from "../../server/src/engine/index.ts";
import { Projection } from "../../server/src/rooms/index.ts";

const buffer = Buffer.alloc(4 * 1024 * 1024);

/** What a room does in a tick, without its sockets: step the battle, project it and encode the patch. */
export class SyncedBattle {
  readonly battle: Battle;
  readonly encoder: Encoder;
  private readonly projection: Projection;

  constructor(pack: Pack) {
    this.battle = new Battle(pack, { seed: 1, encounter: "benchmark" });
    this.projection = new Projection(this.battle);
    this.encoder = new Encoder(this.projection.state);
    this.encoder.sharedBuffer = buffer;
  }

  /** Gives the patch, which the next one overwrites. */
  tick(): Uint8Array {
    this.battle.step();
    this.projection.flush();
    const patch = this.encoder.encode();
    this.encoder.discardChanges();
    return patch;
  }
}
