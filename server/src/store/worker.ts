import { parentPort, workerData } from "node:worker_threads";
import { causeOf } from "./database.ts";
import { type Service, type ServiceSettings, startService } from "./service.ts";
import { OPENING_CALL, type ThreadCall, type ThreadMessage } from "./thread.ts";

const port = parentPort!;

function send(message: ThreadMessage): void {
  port.postMessage(message);
}

// A driver's own errors do not all survive being sent to another thread.
const plain = (error: unknown): Error => new Error(causeOf(error));

async function answer(id: number, work: () => Promise<unknown>): Promise<void> {
  try {
    send({ type: "answer", id, value: await work() });
  } catch (error) {
    send({ type: "failure", id, error: plain(error) });
  }
}

await answer(OPENING_CALL, async () => {
  const service: Service = await startService(workerData as ServiceSettings, (notice) =>
    send(notice.type === "log" && notice.error ? { ...notice, error: plain(notice.error) } : notice),
  );
  port.on("message", ({ id, method, args }: ThreadCall) => {
    void answer(id, () => Reflect.apply(service[method], service, args) as Promise<unknown>);
  });
});
