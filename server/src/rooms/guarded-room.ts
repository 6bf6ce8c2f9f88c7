import {
  ClientState,
  CloseCode,
  Room,
  type Client,
  type MessageContext,
  type RoomException,
  type RoomOptions,
} from "@colyseus/core";
import type { Logger } from "pino";
import type { WebSocket } from "ws";
import type { z } from "zod";
import { CLOSE_CODES } from "../../../shared/wire/index.ts";
import { limitsOf, ROOM_LIMITS, type DropReason, type RoomHost, type RoomLimits } from "./host.ts";
import { Inbox } from "./sync/inbox.ts";
import { SOCKET_OPEN } from "./sync/wire.ts";
import { acknowledged, divertFrames, onceDisposing } from "./internals.ts";
import { Refusal } from "./refusal.ts";
import { scheduler } from "./scheduler.ts";

const INSPECTIONS_PER_SECOND = 4;
/** Time enough for a close frame to leave, before the socket of a client at fault is cut. */
const PARTING_MS = 250;
const NEVER_MS = 2 ** 31 - 1;

const socketOf = (client: Client): Partial<WebSocket> => client.ref as Partial<WebSocket>;

/** A polite close would go on reading from the client for half a minute. */
function cutOff(client: Client, afterMs: number): void {
  const socket = socketOf(client);
  setTimeout(() => socket.terminate?.(), afterMs).unref();
}

/** A room that no client can hurt: it checks every message, and drops those who flood, stall or stop reading. */
export class GuardedRoom<T extends RoomOptions = RoomOptions> extends Room<T> {
  protected limits: RoomLimits = ROOM_LIMITS;
  protected log: Logger | undefined;
  private metrics!: RoomHost["metrics"];
  private readonly joiningSince = new WeakMap<Client, number>();
  /** The bytes that a client may have waiting beyond the limit. */
  private readonly allowances = new WeakMap<Client, number>();

  /** Call this first in `onCreate`. It stops Colyseus's timers, so a room with state sends its own patches. */
  protected guard(host: Pick<RoomHost, "logger" | "limits" | "metrics">): void {
    this.limits = limitsOf(host);
    this.log = host.logger.child({ room: this.roomId });
    this.metrics = host.metrics;
    this.maxMessagesPerSecond = this.limits.messagesPerSecond;
    this.seatReservationTimeout = this.limits.reserveSeconds;
    // Without a timestep, turning patches off would start a 60 Hz timer for this room alone.
    this.setTimestep(() => {}, NEVER_MS);
    this.patchRate = null;
    this.onMessage("*", (client: Client) => this.expel(client, "badMessage"));
    const stop = scheduler.add(INSPECTIONS_PER_SECOND, (_late, now) => {
      this.clock.tick();
      this.inspect(now);
    });
    onceDisposing(this, () => {
      stop();
      this.setTimestep();
      this.onClose?.();
    });
  }

  /** The room is being disposed of. Unlike `onDispose`, this is always called. */
  protected onClose?(): void;

  /** From now on messages wait in the returned inbox, which the room must flush on each tick. */
  protected batchMessages(): Inbox {
    const inbox = new Inbox((client, frame) => {
      try {
        read(client, frame);
      } catch {
        this.expel(client, "badMessage");
      }
    });
    const read = divertFrames(this, inbox.receive);
    return inbox;
  }

  /** Handles one type of message or request. A malformed request is rejected; a malformed message drops its sender. */
  accept<Message>(
    type: string,
    shape: z.ZodType<Message>,
    handle: (client: Client, message: Message, context: MessageContext) => unknown,
  ): void {
    this.onMessage(type, (client: Client, raw: unknown, context: MessageContext) => {
      const parsed = shape.safeParse(raw);
      if (parsed.success) return handle(client, parsed.data, context);
      return context.id === undefined ? this.expel(client, "badMessage") : context.reject("badMessage");
    });
  }

  /** Sends a frame that may by itself be over the limit of queued bytes, without its reader seeming stalled. */
  sendLarge(client: Client, frame: Uint8Array): void {
    this.allowances.set(client, Math.max(frame.length, this.allowances.get(client) ?? 0));
    client.enqueueRaw(frame);
  }

  /** For `onDrop`: whether the client was at fault, as opposed to losing its connection. */
  protected misbehaved(client: Client, code: number | undefined): boolean {
    if (code === CLOSE_CODES.badMessage) return true;
    if (code !== CloseCode.WITH_ERROR) return false;
    // With this code Colyseus reports a join that failed, a flooder whose socket is still open, and
    // bytes that it could not decode, for which it has closed the socket.
    const open = socketOf(client).readyState === SOCKET_OPEN;
    if (acknowledged(client)) this.report(client, open ? "flooding" : "badMessage");
    cutOff(client, PARTING_MS);
    return true;
  }

  override onUncaughtException(error: RoomException, method: string): void {
    if (Refusal.from(error.cause)) return;
    this.log?.error({ err: error.cause ?? error, method }, "room error");
  }

  private expel(client: Client, reason: DropReason): void {
    this.report(client, reason);
    cutOff(client, PARTING_MS);
    this.kickClient(client.sessionId, CLOSE_CODES.badMessage);
  }

  private report(client: Client, reason: DropReason): void {
    this.metrics.dropped(reason);
    this.log?.info({ player: (client.auth as { id?: string } | undefined)?.id, reason }, "client dropped");
  }

  private inspect(now: number): void {
    for (const client of this.clients as Client[]) {
      const fault = this.faultOf(client, now);
      if (fault === null) continue;
      this.report(client, fault);
      cutOff(client, 0);
    }
  }

  private faultOf(client: Client, now: number): DropReason | null {
    const allowed = this.limits.queuedBytes + (this.allowances.get(client) ?? 0);
    if ((socketOf(client).bufferedAmount ?? 0) > allowed) return "notReading";
    if (client.state !== ClientState.JOINING) return null;
    const since = this.joiningSince.get(client) ?? now;
    this.joiningSince.set(client, since);
    return now - since > this.limits.joinSeconds * 1000 ? "joinTimeout" : null;
  }
}
