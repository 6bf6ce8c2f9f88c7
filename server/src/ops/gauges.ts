import type { Rooms } from "../rooms/index.ts";
import type { Store } from "../store/index.ts";
import type { Admission } from "./admission.ts";
import type { Metrics } from "./metrics.ts";

interface Measured {
  rooms: Rooms;
  admission: Admission;
  store: Store;
  spoolBytes: number;
}

/** The metrics that are read from a node's parts when it is scraped. */
export function addGauges(metrics: Metrics, { rooms, admission, store, spoolBytes }: Measured): void {
  metrics.gauge("battles", "Battles that are running.", () => rooms.counts().battles);
  metrics.gauge("clients", "Connected clients.", () => rooms.counts().clients);
  metrics.gauge("accepting_battles", "1 while the node takes new battles.", () => !admission.obstacle());
  metrics.gauge("draining", "1 while the node drains.", () => admission.draining);
  metrics.gauge("store_up", "1 while the store answers.", () => store.status().reachable);
  metrics.gauge("unsaved_results", "Results that the store does not have yet.", () => store.status().unsaved);
  metrics.gauge("spool_used_ratio", "How full the spool is.", () => store.status().spoolBytes / spoolBytes);
  const { webhook } = store;
  const waited = (): number => Math.max(0, Date.now() - (webhook.oldest ?? Infinity)) / 1000;
  metrics.gauge(
    "webhook_undelivered",
    "Results in the store that the webhook has not taken.",
    () => webhook.undelivered,
  );
  metrics.gauge("webhook_oldest_seconds", "How long the oldest of them has waited.", waited);
  metrics.total("webhook_deliveries_total", "Posts of this node that the webhook took.", () => webhook.taken);
  metrics.total("webhook_failures_total", "Posts of this node that it did not take.", () => webhook.failed);
}
