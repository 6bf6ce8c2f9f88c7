import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { z } from "zod";
import { ByteReader } from "./bytes.ts";
import { contentsOf } from "./contents.ts";
import { BODY_AT, CHECKSUM_AT, FORMAT_AT, LENGTH_AT, MAGIC, sealReplay } from "./envelope.ts";
import { ReplayError } from "./error.ts";
import { headerSchema, REPLAY_FORMAT, type Replay, type ReplayParts, resultSchema } from "./format.ts";

export const MAX_REPLAY_BYTES: number = 128 * 1024 * 1024;

const describedSchema = z.object({
  header: headerSchema,
  result: resultSchema.nullable(),
  pack: z.record(z.string(), z.unknown()),
});

const checksumOf = (body: Uint8Array): Buffer => createHash("sha256").update(body).digest();

/** A replay as a file that needs nothing else to be played, except the plug-ins that it names. */
export function encodeReplay(parts: ReplayParts): Uint8Array {
  return sealReplay(parts, deflateRawSync, checksumOf);
}

function checkedBody(file: Buffer): Buffer {
  if (file.length === 0) throw new ReplayError("the replay is empty");
  if (!file.subarray(0, MAGIC.length).equals(MAGIC.subarray(0, file.length))) {
    throw new ReplayError("this is not a Fray replay");
  }
  if (file.length < BODY_AT) throw new ReplayError(`the replay is cut off: it has only ${file.length} bytes`);
  const format = file.readUInt16LE(FORMAT_AT);
  if (format !== REPLAY_FORMAT) {
    throw new ReplayError(`the replay is in format ${format}, and this Fray reads format ${REPLAY_FORMAT}`);
  }
  const whole = BODY_AT + file.readUInt32LE(LENGTH_AT);
  if (file.length < whole)
    throw new ReplayError(`the replay is cut off: it has ${file.length} of its ${whole} bytes`);
  const body = file.subarray(BODY_AT);
  if (file.length > whole || !checksumOf(body).equals(file.subarray(CHECKSUM_AT, BODY_AT))) {
    throw new ReplayError("the replay was edited or damaged: its checksum does not match");
  }
  return body;
}

function inflate(body: Buffer, maxBytes: number): Buffer {
  try {
    return inflateRawSync(body, { maxOutputLength: maxBytes });
  } catch (cause) {
    const why =
      cause instanceof RangeError ? `unpacks to more than ${maxBytes >> 20} MiB` : "cannot be unpacked";
    throw new ReplayError(`the replay ${why}`, { cause });
  }
}

/** Opens a replay's file. It only reads data: nothing that the file names is imported or run. */
export function decodeReplay(file: Uint8Array, maxBytes: number = MAX_REPLAY_BYTES): Replay {
  const body = new ByteReader(
    inflate(checkedBody(Buffer.from(file.buffer, file.byteOffset, file.byteLength)), maxBytes),
  );
  const described = describedSchema.safeParse(body.json());
  if (!described.success) {
    const { path, message } = described.error.issues[0]!;
    throw new ReplayError(`the replay is damaged: ${path.join(".")}: ${message}`);
  }
  const parts = { ...described.data, journal: body.rest() };
  return { ...parts, ...contentsOf(parts) };
}
