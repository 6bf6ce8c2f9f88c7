import { serveParent } from "../threads/rpc.ts";
import { causeOf } from "./database.ts";
import type { Notify } from "./notices.ts";
import { type Service, startService } from "./service.ts";
import type { StoreWorker } from "./thread.ts";

// A driver's own errors do not all survive being sent to another thread.
const plain = (error: unknown): Error => new Error(causeOf(error));
const rethrow = (error: unknown): Promise<never> => Promise.reject(plain(error));

let service: Service;

const notify: Notify = (notice) =>
  void parent.notify.asEvent(
    notice.type === "log" && notice.error ? { ...notice, error: plain(notice.error) } : notice,
  );

const parent = serveParent<{ notify: Notify }>({
  async open(settings) {
    service = await startService(settings, notify).catch(rethrow);
  },
  serve: (method, args) => (Reflect.apply(service[method], service, args) as Promise<unknown>).catch(rethrow),
} satisfies StoreWorker);
