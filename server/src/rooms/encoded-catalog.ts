import { getMessageBytes, Protocol, ResponseStatus } from "@colyseus/core";
import { runInSlices, stringifyInSlices, type LoadedPack } from "../content/index.ts";
import { buildCatalog } from "./catalog.ts";

/** A catalog as it is sent. */
export interface EncodedCatalog {
  json: Buffer;
  /** The frame that answers a socket's request. */
  reply(requestId: number): Buffer;
}

const encoded = new WeakMap<LoadedPack, Promise<EncodedCatalog>>();

/** A large pack's catalog takes a tick's time to encode, so that is done once, and between ticks. */
export function encodedCatalog(loaded: LoadedPack): Promise<EncodedCatalog> {
  if (!encoded.has(loaded)) encoded.set(loaded, runInSlices(encode(loaded)));
  return encoded.get(loaded)!;
}

function frame(requestId: number, payload?: unknown): Buffer {
  return getMessageBytes[Protocol.ROOM_RESPONSE](requestId, ResponseStatus.OK, payload);
}

function* encode(loaded: LoadedPack): Generator<void, EncodedCatalog> {
  const catalog = yield* buildCatalog(loaded);
  const json = Buffer.from(yield* stringifyInSlices(catalog));
  yield;
  const packed = frame(0, catalog).subarray(frame(0).length);
  return { json, reply: (requestId) => Buffer.concat([frame(requestId), packed]) };
}
