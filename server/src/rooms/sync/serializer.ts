import type { Client, Serializer } from "@colyseus/core";
import type { BattleState } from "../../../../shared/wire/index.ts";
import { playerOf } from "../host.ts";
import { wireOf } from "../internals.ts";
import type { Frame } from "./patch/frame.ts";
import type { Projection } from "./projection/projection.ts";
import type { Viewer } from "./projection/viewer.ts";

/** A session, and the connection that has had its full state and so is owed every patch. */
interface Line {
  readonly viewer: Viewer;
  client: Client | null;
  /** Kept apart, since Colyseus deletes a property of each client, after which V8 reads them all slowly. */
  ref: Client["ref"] | undefined;
}

export function sendFrame(frame: Frame, client: Client, ref: Client["ref"] = client.ref): void {
  const wire = wireOf(ref);
  if (wire) wire.write(frame.bytes);
  else client.raw(frame.payload);
}

/** Stands in for Colyseus's own serializer, and sends each client what the projection has made for it. */
export class StateSerializer implements Serializer<BattleState> {
  readonly id = "schema";
  private readonly projection: Projection;
  private readonly sent: (bytes: number) => void;
  private readonly lines = new Map<string, Line>();

  constructor(projection: Projection, sent: (bytes: number) => void) {
    this.projection = projection;
    this.sent = sent;
  }

  /** A session has its whole view from the next patch on, until it is closed. */
  open(client: Client): Line {
    let line = this.lines.get(client.sessionId);
    if (line) return line;
    line = { viewer: this.projection.addViewer(playerOf(client)), client: null, ref: undefined };
    this.lines.set(client.sessionId, line);
    return line;
  }

  /** Its connection is lost, and it may come back. */
  hangUp(client: Client): void {
    const line = this.lines.get(client.sessionId);
    if (line?.ref === client.ref) line.client = null;
  }

  close({ sessionId }: Client): void {
    const line = this.lines.get(sessionId);
    if (line) this.projection.removeViewer(line.viewer);
    this.lines.delete(sessionId);
  }

  viewerOf({ sessionId }: Client): Viewer | undefined {
    return this.lines.get(sessionId)?.viewer;
  }

  reset(): void {}

  handshake(): Uint8Array {
    return this.projection.handshake;
  }

  getFullState(client: Client): Uint8Array {
    const line = this.open(client);
    line.client = client;
    line.ref = client.ref;
    const whole = this.projection.fullState(line.viewer);
    this.sent(whole.length);
    return whole;
  }

  applyPatches(): boolean {
    let bytes = 0;
    for (const { viewer, client, ref } of this.lines.values()) {
      const { earlier, frame } = viewer;
      viewer.earlier = viewer.frame = null;
      if (client === null) continue;
      if (earlier) sendFrame(earlier, client, ref);
      if (frame) sendFrame(frame, client, ref);
      bytes += (earlier?.length ?? 0) + (frame?.length ?? 0);
    }
    if (bytes > 0) this.sent(bytes);
    return bytes > 0;
  }
}
