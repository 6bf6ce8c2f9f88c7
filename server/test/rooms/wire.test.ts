import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { descriptorOf, streamOf } from "../../src/rooms/internals.ts";
import { Bytes } from "../../src/rooms/sync/patch/bytes.ts";
import { Frame } from "../../src/rooms/sync/patch/frame.ts";
import { holdWrites, Wire } from "../../src/rooms/sync/wire.ts";

// TLS with a shared key needs no certificate.
const KEY = randomBytes(32);
const TLS = { ciphers: "PSK+HIGH", maxVersion: "TLSv1.2", checkServerIdentity: () => undefined } as const;

async function listen({ perMessageDeflate = false, secure = false } = {}) {
  const http = secure ? createSecureServer({ ...TLS, pskCallback: () => KEY }) : createServer();
  const server = new WebSocketServer({ server: http, perMessageDeflate });
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void http.close());
  return async () => {
    const url = `${secure ? "wss" : "ws"}://127.0.0.1:${http.address().port}`;
    const peer = new WebSocket(url, { ...TLS, pskCallback: () => ({ psk: KEY, identity: "peer" }) });
    onTestFinished(() => peer.terminate());
    const received: string[] = [];
    peer.on("message", (data) => received.push(data.toString("hex")));
    const [[ref]] = await Promise.all([once(server, "connection"), once(peer, "open")]);
    return { ref, peer, received, wire: new Wire({ ref, raw: (bytes) => ref.send(bytes) }) };
  };
}

function frameOf(bytes: Buffer) {
  const payload = new Bytes();
  payload.appendRaw(bytes, bytes.length);
  return new Frame(payload);
}

test.each([{}, { perMessageDeflate: true }, { secure: true }])(
  "frames of every header size arrive whole and in order: %j",
  async (kind) => {
    const { ref, wire, received } = await (await listen(kind))();
    const sent = [1, 125, 126, 65_535, 65_536].flatMap((length) => {
      const [framed, ordinary] = [randomBytes(length), randomBytes(2000)];
      wire.send(frameOf(framed));
      ref.send(ordinary);
      return [framed.toString("hex"), ordinary.toString("hex")];
    });
    await expect.poll(() => received.length, { timeout: 20_000 }).toBe(sent.length);
    expect(received).toEqual(sent);
  },
);

test("what a slow reader's kernel cannot take waits in its stream, and none of it is lost", async () => {
  const { ref, peer, wire, received } = await (await listen())();
  peer.pause();
  const sent: string[] = [];
  for (let waiting = 0; waiting < 3; waiting += Number(ref.bufferedAmount > 0)) {
    const bytes = randomBytes(100_003);
    wire.send(frameOf(bytes));
    sent.push(bytes.toString("hex"));
  }
  peer.resume();
  await expect.poll(() => received.length, { timeout: 20_000 }).toBe(sent.length);
  expect(received.join() === sent.join()).toBe(true);
});

test("a patch does not overtake a reply that is held back for it", async () => {
  const { ref, wire, received } = await (await listen())();
  holdWrites(ref);
  ref.send(Buffer.from([1]));
  wire.send(frameOf(Buffer.from([2])));
  await expect.poll(() => received).toEqual(["01", "02"]);
});

test("a patch for a connection that has gone never reaches the one that has its descriptor now", async () => {
  const connect = await listen();
  const gone = await connect();
  const stream = streamOf(gone.ref)!;
  const descriptor = descriptorOf(stream);
  // As between a stream's end and the moment at which its WebSocket hears of that.
  stream.removeAllListeners("close").destroy();
  let next = await connect();
  // The lowest free descriptors go first.
  while (descriptorOf(streamOf(next.ref)!) < descriptor) next = await connect();
  const heard: Buffer[] = [];
  next.ref.on("error", (error) => heard.push(error)).on("message", (data) => heard.push(data));
  expect([next.ref, next.peer].map((socket) => descriptorOf(streamOf(socket)!))).toContain(descriptor);
  gone.wire.send(frameOf(Buffer.from([1])));
  next.wire.send(frameOf(Buffer.from([2])));
  next.peer.send(Buffer.from([3]));
  await expect.poll(() => [next.received, heard]).toEqual([["02"], [Buffer.from([3])]]);
});
