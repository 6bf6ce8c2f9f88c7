// A studio's own Colyseus server, with Fray's rooms beside its own.
import { Room, defineRoom, defineServer } from "colyseus";
import { createFray } from "fray-battle-server";

class Tavern extends Room {
  override onCreate(): void {
    this.onMessage("say", (_client, text: unknown) => this.broadcast("said", text));
    // Without a catch-all, Colyseus lets one unknown message with a long name end the process.
    this.onMessage("*", () => {});
  }
}

export const fray = await createFray({ data: process.env.DATA ?? "data" });

export const server = defineServer({
  rooms: { tavern: defineRoom(Tavern), ...fray.rooms },
  express: (app) => void app.use(fray.routes, fray.page),
});

server.onBeforeShutdown(() => fray.drain().then(fray.close));

await server.listen(Number(process.env.PORT ?? 2567), "127.0.0.1");
