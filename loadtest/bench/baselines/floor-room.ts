import { Room } from "@colyseus/core";
import { schema, t, type SchemaType } from "@colyseus/schema";

const FloorState = schema({ tick: t.uint32().default(0) }, "FloorState");

const TICK_MS = 1000 / 30;

/** A stock room with no game in it: it sends a tick counter and takes inputs. */
export class FloorRoom extends Room<{ state: SchemaType<typeof FloorState> }> {
  override state = new FloorState();
  override maxClients = 8;

  override onCreate(): void {
    this.onMessage("input", () => {});
    this.patchRate = TICK_MS;
    this.setTimestep(() => this.state.tick++, TICK_MS);
  }
}
