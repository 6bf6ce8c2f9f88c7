// Every use that the SDK makes of a private member of Colyseus's SDK or of ws. client-sdk/test/sdk/internals.test.ts
// holds each to what is assumed here, and the installed package to `TESTED_ON`.
import type { DataChange, Decoder } from "@colyseus/schema";
import type { Room } from "@colyseus/sdk";
import type { DelayLine } from "./delay-line.ts";

/** The oldest and the newest version on which the contract tests have passed. */
export const TESTED_ON = { "@colyseus/sdk": ["0.18.4", "0.18.4"] } as const;

type Connection = Room["connection"];

/** The secret half of a room's reconnection token, which is all that its node asks for. */
export function secretOf({ reconnectionToken }: Pick<Room, "reconnectionToken">): string | undefined {
  return reconnectionToken.split(":")[1];
}

/** Tells `hear` what each patch changed, before the room's own listeners. It takes the place of Colyseus's `Callbacks`. */
export function onChanges(
  { serializer }: { serializer: object },
  hear: (changes: DataChange[]) => void,
): void {
  (serializer as { decoder: Decoder }).decoder.triggerChanges = hear;
}

/** On a dead network `ws` would wait half a minute for the answer to a close, and keep the process alive. */
export function cut({ transport }: Connection): void {
  (transport as { ws?: { terminate?(): void } }).ws?.terminate?.();
}

/** Puts what a connection sends through `up`, and the news that it has closed through `down`. */
export function delay(connection: Connection, up: DelayLine, down: DelayLine): void {
  const { transport, events } = connection;
  const { onclose } = events;
  // The room reuses its buffer for the next message, so what waits must be a copy.
  connection.send = (data) => {
    const copy = new Uint8Array(data);
    up.push(() => transport.isOpen && transport.send(copy));
  };
  events.onclose = (event: unknown) => down.push(() => onclose?.(event));
}
