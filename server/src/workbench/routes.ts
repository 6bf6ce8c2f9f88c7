import { matchMaker } from "@colyseus/core";
import express, { type Router } from "express";
import { z } from "zod";
import { type DraftResult, type PackFiles, type Reply, WORKBENCH_ROOM } from "../../../shared/workbench.ts";
import { isPackFile } from "../content/index.ts";
import { type Identity, Refusal } from "../rooms/index.ts";
import type { WorkbenchHost } from "./room.ts";

export const DRAFT_LIMITS = { bytes: 4 * 1024 * 1024, files: 200 };
const DRAFT_TIMEOUT_MS = 60_000;

const fileName = z
  .string()
  .max(200)
  .refine(
    (name) => isPackFile(name) && !/\.xlsx$/i.test(name),
    "a draft's file must be a .yaml, .json or .csv file",
  );
const draft = z.object({
  files: z.array(z.object({ name: fileName, text: z.string() })).max(DRAFT_LIMITS.files),
});

/** What is too large for the socket. Mount it behind a check of the gm role that sets `locals.identity`. */
export function workbenchRoutes(host: WorkbenchHost): Router {
  return express
    .Router()
    .get("/files", (_request, response) => {
      const files = host
        .pack()
        .files.map((file) => ({ name: file.name, text: "text" in file ? file.text : null }));
      response.json({ files } satisfies PackFiles);
    })
    .put("/grounds/:room/draft", express.json({ limit: DRAFT_LIMITS.bytes }), async (request, response) => {
      const parsed = draft.safeParse(request.body);
      if (!parsed.success) throw new Refusal("badOptions", z.prettifyError(parsed.error));
      const { id } = response.locals.identity as Identity;
      const [room] = await matchMaker.query({ name: WORKBENCH_ROOM, roomId: request.params.room });
      const reply: Reply<DraftResult> | null | undefined =
        room &&
        (await matchMaker.remoteRoomCall(room.roomId, "tryDraft", [id, parsed.data], DRAFT_TIMEOUT_MS));
      if (!reply) throw new Refusal("notFound", "you have no such training ground");
      if ("error" in reply) throw new Refusal("unavailable", reply.error);
      response.json(reply.value);
    });
}
