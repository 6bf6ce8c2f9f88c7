import { ByteWriter } from "./bytes.ts";
import { REPLAY_FORMAT, type ReplayParts } from "./format.ts";

// "FRAYRP", the format (2 bytes), the body's length (4) and SHA-256 (32), and the deflated body.
export const MAGIC = Buffer.from("FRAYRP");
export const FORMAT_AT = 6;
export const LENGTH_AT = 8;
export const CHECKSUM_AT = 12;
export const BODY_AT = 44;

type Transform = (bytes: Uint8Array) => Uint8Array;

/** Makes a replay's file. The caller brings deflate and SHA-256, since a browser lacks Node's. */
export function sealReplay(
  { header, result, pack, journal }: ReplayParts,
  deflate: Transform,
  sha256: Transform,
): Uint8Array {
  const described = new ByteWriter();
  described.text(JSON.stringify({ header, result, pack }));
  const body = deflate(Buffer.concat([described.take(), journal]));
  const lead = Buffer.alloc(CHECKSUM_AT);
  MAGIC.copy(lead);
  lead.writeUInt16LE(REPLAY_FORMAT, FORMAT_AT);
  lead.writeUInt32LE(body.length, LENGTH_AT);
  return Buffer.concat([lead, sha256(body), body]);
}
