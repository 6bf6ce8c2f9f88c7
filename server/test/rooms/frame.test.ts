import { once } from "node:events";
import { randomBytes } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { Bytes } from "../../src/rooms/sync/patch/bytes.ts";
import { Frame } from "../../src/rooms/sync/patch/frame.ts";
import { sendFrame } from "../../src/rooms/sync/serializer.ts";

test.each([false, true])(
  "frames of every header size arrive whole and in order (compression: %s)",
  async (perMessageDeflate) => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0, perMessageDeflate });
    await once(server, "listening");
    const peer = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
    onTestFinished(() => {
      peer.terminate();
      server.close();
    });
    const received = [];
    peer.on("message", (data) => received.push(data.toString("hex")));
    const [ref] = await once(server, "connection");
    const client = { ref, raw: (bytes) => ref.send(bytes) };

    const sent = [1, 125, 126, 65_535, 65_536].flatMap((length) => {
      const [ordinary, framed] = [randomBytes(2000), randomBytes(length)];
      client.raw(ordinary);
      const payload = new Bytes();
      payload.appendRaw(framed, length);
      sendFrame(new Frame(payload), client);
      return [ordinary.toString("hex"), framed.toString("hex")];
    });
    await expect.poll(() => received.length, { timeout: 20_000 }).toBe(sent.length);
    expect(received).toEqual(sent);
  },
);
