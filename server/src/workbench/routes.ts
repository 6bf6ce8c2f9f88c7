import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { matchMaker } from "@colyseus/core";
import express, { type RequestHandler, type Router } from "express";
import { z } from "zod";
import { type PackFiles, WORKBENCH_ROOM } from "../../../shared/workbench.ts";
import { isMapFile, isPackFile, isWorkbook } from "../content/index.ts";
import { type Identity, Refusal } from "../rooms/index.ts";
import type { WorkbenchHost } from "./room.ts";

export const UPLOAD_LIMITS = { bytes: 4 * 1024 * 1024, files: 200 };
const TIMEOUT_MS = 60_000;

const fileName = z
  .string()
  .max(200)
  .refine(
    (name) => (isPackFile(name) && !isWorkbook(name)) || isMapFile(name),
    "a draft's file must be a .yaml, .json or .csv file, or one of Tiled's",
  );
const draft = z.object({
  files: z.array(z.object({ name: fileName, text: z.string() })).max(UPLOAD_LIMITS.files),
});
const replayFile = z.object({ name: z.string().min(1).max(255), base64: z.string() });

/** Hands a body to the caller's own ground, on whichever node it is, and answers with its `Reply`. */
function toGround(method: "tryDraft" | "openReplayFile", shape: z.ZodType): RequestHandler<{ room: string }> {
  return async (request, response) => {
    const parsed = shape.safeParse(request.body);
    if (!parsed.success) throw new Refusal("badOptions", z.prettifyError(parsed.error));
    const { id } = response.locals.identity as Identity;
    const [room] = await matchMaker.query({ name: WORKBENCH_ROOM, roomId: request.params.room });
    const reply: string | null | undefined =
      room && (await matchMaker.remoteRoomCall(room.roomId, method, [id, parsed.data], TIMEOUT_MS));
    if (!reply) throw new Refusal("notFound", "you have no such training ground");
    response.type("json").send(reply);
  };
}

/** What is too large for the socket. Mount it behind a check of the gm role that sets `locals.identity`. */
export function workbenchRoutes(host: WorkbenchHost): Router {
  const id = createHash("sha256").update(resolve(host.packPath)).digest("hex").slice(0, 16);
  return express
    .Router()
    .get("/files", (_request, response) => {
      const files = host
        .pack()
        .files.map((file) => ({ name: file.name, text: "text" in file ? file.text : null }));
      response.json({ id, files } satisfies PackFiles);
    })
    .use("/grounds", express.json({ limit: UPLOAD_LIMITS.bytes }))
    .put("/grounds/:room/draft", toGround("tryDraft", draft))
    .put("/grounds/:room/replay", toGround("openReplayFile", replayFile));
}
