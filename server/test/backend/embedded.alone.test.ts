import { defineServer } from "colyseus";
import { expect, onTestFinished, test } from "vitest";
import { connectBackend } from "../../src/backend/index.ts";
import { createFray } from "../../src/ops/index.ts";
import { bossOf, ticking } from "../moving/support.ts";
import { clientFor, eventually, writePack } from "../ops/support.ts";
import { folderWith } from "../support/packs.ts";
import { freePort } from "../support/services.ts";
import { ADA, joinWith, PACK, receiver, SECRET } from "./support.ts";

test("a studio's own server makes matches by method and by route, beside its own check of tokens", async () => {
  const [studio, port] = [await receiver(), await freePort()];
  const fray = await createFray({
    pack: writePack(PACK),
    data: folderWith(),
    logLevel: "silent",
    shedLoad: false,
    webhookUrl: studio.url,
    webhookSecret: SECRET,
    // It would take a ticket too, for a player who may go anywhere.
    authenticate: async (token) => ({
      id: "someone",
      name: "",
      role: token === "ours" ? "service" : "player",
    }),
  });
  const server = defineServer({
    greet: false,
    rooms: fray.rooms,
    express: (app) => void app.use(fray.routes),
  });
  server.onBeforeShutdown(fray.close);
  await server.listen(port, "127.0.0.1");
  onTestFinished(() => server.gracefullyShutdown(false));
  const url = `http://127.0.0.1:${port}`;

  await expect(fray.createMatch({ encounter: "riad" })).rejects.toMatchObject({
    status: 422,
    problems: [{ path: "encounter" }],
  });
  const match = await fray.createMatch({ encounter: "raid", players: [ADA] });
  await expect(clientFor(url, "theirs").joinById(match.roomId)).rejects.toMatchObject({ code: 403 });
  await expect(
    clientFor(url, match.tickets.ada!).create("battle", { encounter: "open" }),
  ).rejects.toMatchObject({ code: 403 });
  await expect(connectBackend(url, { token: "theirs" }).results()).rejects.toMatchObject({ status: 403 });
  const ada = await joinWith(url, match, "ada");
  await ticking(ada);
  expect((await connectBackend(url, { token: "ours" }).getMatch(match.id)).status).toBe("running");
  await ada.cast("slay", bossOf(ada));
  await eventually(() => expect(studio.about(match.id)).toMatchObject([{ event: { data: { winner: 1 } } }]));
});
