import type { Client, Serializer } from "@colyseus/core";
import type { BattleState } from "../../../../shared/wire/index.ts";
import { playerOf } from "../host.ts";

import type { Projection } from "./projection/projection.ts";
import type { Viewer } from "./projection/viewer.ts";
import { Wire } from "./wire.ts";

/** A session, and the connection that has had its full state and so is owed every patch. */
interface Line {
  readonly viewer: Viewer;
  wire: Wire | null;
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
    line = { viewer: this.projection.addViewer(playerOf(client)), wire: null };
    this.lines.set(client.sessionId, line);
    return line;
  }

  /** Its connection is lost, and it may come back. */
  hangUp(client: Client): void {
    const line = this.lines.get(client.sessionId);
    if (line?.wire?.socket === client.ref) line.wire = null;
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
    line.wire = new Wire(client);
    const whole = this.projection.fullState(line.viewer);
    this.sent(whole.length);
    return whole;
  }

  applyPatches(): boolean {
    let bytes = 0;
    for (const { viewer, wire } of this.lines.values()) {
      const { earlier, frame } = viewer;
      viewer.earlier = viewer.frame = null;
      if (wire === null) continue;
      if (earlier) wire.send(earlier);
      if (frame) wire.send(frame);
      bytes += (earlier?.length ?? 0) + (frame?.length ?? 0);
    }
    if (bytes > 0) this.sent(bytes);
    return bytes > 0;
  }
}
