// A stock Colyseus server with the baseline rooms. It prints its address as `fray serve --json` does.

import type { AddressInfo } from "node:net";
import { createEndpoint, createRouter, defineRoom, defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { FloorRoom } from "./floor-room.ts";
import { PlainRoom } from "./plain-room.ts";
import { tickCounts } from "./tick-watch.ts";
import { TunedRoom } from "./tuned-room.ts";

const transport = new WebSocketTransport();
const server = defineServer({
  greet: false,
  transport,
  rooms: { plain: defineRoom(PlainRoom), tuned: defineRoom(TunedRoom), floor: defineRoom(FloorRoom) },
  routes: createRouter({
    ticks: createEndpoint("/ticks", { method: "GET" }, async () => ({ ...tickCounts })),
  }),
});
await server.listen(0, "127.0.0.1");
const { port } = transport.server!.address() as AddressInfo;
process.stdout.write(`${JSON.stringify({ url: `http://127.0.0.1:${port}` })}\n`);
