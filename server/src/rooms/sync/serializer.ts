import { ClientState, Protocol, type Client, type Serializer } from "@colyseus/core";
import { Encoder, Reflection, type StateView } from "@colyseus/schema";
import type { BattleState } from "../../../../shared/wire/index.ts";
import { Frame } from "./frame.ts";

// Rooms encode one at a time, so they share a buffer that fits a battle at its limits. Pages that are
// never written cost no memory.
const scratch = Buffer.allocUnsafeSlow(8 * 1024 * 1024);
let handshake: Uint8Array | undefined;

/**
 * Sends the same bytes as Colyseus's own serializer, which it replaces for three reasons. That one
 * cuts short a large state for a client with a view, unless a process-wide buffer size is raised. It
 * hands sockets a buffer that the next patch overwrites while a slow client's copy is still queued.
 * And it encodes every view on every tick, where this one encodes only those that have changed.
 */
export class StateSerializer implements Serializer<BattleState> {
  readonly id = "schema";
  private readonly encoder: Encoder<BattleState>;
  private readonly sent: (bytes: number) => void;
  // By place in the room's list, which a client leaves when it stops being joined. Colyseus deletes a property
  // of each client, after which V8 reads them all slowly.
  private readonly joined: Client[] = [];
  private readonly refs: Client["ref"][] = [];
  private patch: { open: Frame; secret: Map<StateView | undefined, Frame> | null } | null = null;

  /** Make it before any view of the state: one that is older than the encoder is sent nothing. */
  constructor(state: BattleState, sent: (bytes: number) => void) {
    this.encoder = new Encoder(state);
    this.encoder.sharedBuffer = scratch;
    this.sent = sent;
  }

  reset(): void {
    this.encoder.discardChanges();
  }

  handshake(): Uint8Array {
    return (handshake ??= Reflection.encode(this.encoder));
  }

  getFullState(client?: Client): Uint8Array {
    this.encoder.sharedBuffer[0] = Protocol.ROOM_STATE;
    const open = Buffer.from(this.encoder.encodeAll({ offset: 1 }));
    const view = client?.view;
    const whole = view ? Buffer.concat([open, this.encoder.encodeAllView(view, 0, { offset: 0 })]) : open;
    if (client) this.sent(whole.length);
    return whole;
  }

  /** Makes the patch that `applyPatches` sends. It is cheapest straight after the state was written. */
  encode(changedViews: Set<StateView>): void {
    if (!this.encoder.hasChanges) return;
    this.encoder.sharedBuffer[0] = Protocol.ROOM_STATE_PATCH;
    const open = new Frame(this.encoder.encode({ offset: 1 }));
    this.patch = {
      open,
      secret: changedViews.size > 0 ? this.encodeViews(changedViews, open.payload) : null,
    };
    this.encoder.discardChanges();
  }

  applyPatches(clients: Client[]): boolean {
    if (this.patch === null) return false;
    const { open, secret } = this.patch;
    const { joined, refs } = this;
    this.patch = null;
    if (joined.length > clients.length) joined.length = refs.length = clients.length;
    let bytes = 0;
    for (let index = 0; index < clients.length; index++) {
      const client = clients[index]!;
      if (joined[index] !== client) {
        if (client.state !== ClientState.JOINED) continue;
        joined[index] = client;
        refs[index] = client.ref;
      }
      const patch = (secret !== null && secret.get(client.view)) || open;
      patch.sendTo(client, refs[index]);
      bytes += patch.payload.length;
    }
    this.sent(bytes);
    return true;
  }

  private encodeViews(changedViews: Set<StateView>, open: Buffer): Map<StateView | undefined, Frame> {
    const patches = new Map<StateView | undefined, Frame>();
    for (const view of changedViews) {
      patches.set(view, new Frame(open, this.encoder.encodeView(view, 0, { offset: 0 })));
    }
    changedViews.clear();
    return patches;
  }
}
