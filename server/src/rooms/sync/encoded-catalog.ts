import { getMessageBytes, Protocol, ResponseStatus } from "@colyseus/core";
import { runInSlices, stringifyInSlices, type LoadedPack } from "../../content/index.ts";
import { buildCatalog } from "./catalog.ts";

/** A catalog as it is sent. */
export interface EncodedCatalog {
  json: Buffer;
  /** The frame that answers a socket's request. */
  reply(requestId: number): Buffer;
}

/** MessagePack's first bytes for a collection whose size follows in 32 bits. */
const ARRAY = 0xdd;
const MAP = 0xdf;

const encoded = new WeakMap<LoadedPack, Promise<EncodedCatalog>>();

/** A large pack's catalog takes a tick's time to encode, so that is done once, and between ticks. */
export function encodedCatalog(loaded: LoadedPack): Promise<EncodedCatalog> {
  if (!encoded.has(loaded)) encoded.set(loaded, runInSlices(encode(loaded)));
  return encoded.get(loaded)!;
}

function frame(requestId: number, payload?: unknown): Buffer {
  return getMessageBytes[Protocol.ROOM_RESPONSE](requestId, ResponseStatus.OK, payload);
}

const pack = (value: unknown): Buffer => frame(0, value).subarray(frame(0).length);

function header(kind: number, size: number): Buffer {
  const bytes = Buffer.alloc(5, kind);
  bytes.writeUInt32BE(size, 1);
  return bytes;
}

/** MessagePack, with a pause after each entry of each list. */
function* packInSlices(record: object): Generator<void, Buffer> {
  const parts = [header(MAP, Object.keys(record).length)];
  for (const [key, value] of Object.entries(record)) {
    const list = Array.isArray(value);
    parts.push(pack(key), list ? header(ARRAY, value.length) : pack(value));
    for (const entry of list ? value : []) {
      parts.push(pack(entry));
      yield;
    }
  }
  return Buffer.concat(parts);
}

function* encode(loaded: LoadedPack): Generator<void, EncodedCatalog> {
  const catalog = yield* buildCatalog(loaded);
  const json = Buffer.from(yield* stringifyInSlices(catalog));
  const packed = yield* packInSlices(catalog);
  return { json, reply: (requestId) => Buffer.concat([frame(requestId), packed]) };
}
