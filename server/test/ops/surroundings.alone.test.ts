import { setTimeout as sleep } from "node:timers/promises";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Transport, defineServer } from "colyseus";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { createFray } from "../../src/ops/index.ts";
import { folderWith } from "../support/packs.ts";
import { eventually } from "./support.ts";

/** Stands in for uWebSockets, which is not on npm. */
class OtherTransport extends Transport {
  listen(_port?: number | string, _host?: string, _backlog?: number, listening?: () => void) {
    listening?.();
    return this;
  }
  shutdown() {}
  simulateLatency() {}
  override bindRouter() {}
}

test("Fray says at start that two limits cannot work, on a transport other than ws", async () => {
  async function logOn(transport: Transport) {
    const server = defineServer({ rooms: {}, transport, greet: false, gracefullyShutdown: false });
    await server.listen(0, "127.0.0.1");
    onTestFinished(() => transport.shutdown());
    const lines: string[] = [];
    const fray = await createFray({
      data: folderWith(),
      logger: pino({}, { write: (line) => lines.push(line) }),
    });
    onTestFinished(fray.close);
    return lines;
  }
  const onWs = await logOn(new WebSocketTransport());
  await sleep(300);
  const onOther = await logOn(new OtherTransport());
  await eventually(() => expect(onOther.join()).toMatch(/OtherTransport.*maxQueuedBytes and joinTimeout/));
  expect(onWs).toEqual([]);
});
