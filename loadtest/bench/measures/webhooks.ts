import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { connectBackend } from "../../../server/src/backend/index.ts";
import { batches } from "../../../server/src/store/batches.ts";
import { connect } from "../../../server/src/store/database.ts";
import { alternate, figure, median, type BenchOptions, type Figure } from "../figure.ts";
import { startFray } from "../live/contenders.ts";
import { startPostgres } from "../live/services.ts";

const BACKLOG = 1000;

/** One node works off backlogs of a raid's result, as after an outage of a receiver that now answers at once. */
async function workOff(store: string, url: string | undefined, rounds: number): Promise<Figure[]> {
  const receiver = createServer((request, response) => request.resume().on("end", () => response.end()));
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const fray = await startFray([
    ...["--webhook-url", `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`],
    ...["--webhook-secret", `whsec_${randomBytes(32).toString("base64")}`],
    ...(url ? ["--database-url", url] : []),
  ]);
  const { db } = await connect({ dataDir: fray.data, url });
  try {
    const backend = connectBackend(fray.server.url, { token: fray.token });
    const players = Array.from({ length: 8 }, (_, at) => ({ id: `player-${at}` }));
    const { id } = await backend.createMatch({ encounter: "dragon-lair", players });
    const [{ result }] = await Promise.all([backend.endMatch(id), once(receiver, "request")]);
    let position = 1;

    const deliver = async (count: number): Promise<{ rate: number; cpu: number }> => {
      const failed = { body: JSON.stringify(result), stored_at: Date.now(), due_at: 1, attempts: 1 };
      const rows = Array.from({ length: count }, () => ({
        ...failed,
        position: ++position,
        battle: `b${position}`,
      }));
      const times: number[] = [];
      const all = new Promise((resolve) =>
        receiver.on("request", function note() {
          if (times.push(performance.now()) === count) resolve(receiver.off("request", note));
        }),
      );
      const before = await fray.server.ask("cpuMs");
      await db.transaction().execute(async (trx) => {
        for (const some of batches(rows)) await trx.insertInto("results").values(some).execute();
      });
      await all;
      const cpu = ((await fray.server.ask("cpuMs")) - before) / count;
      return { rate: (1000 * count) / (times.at(-1)! - times[0]!), cpu };
    };
    await deliver(BACKLOG);
    const [few, many] = await alternate(rounds, [() => deliver(BACKLOG), () => deliver(10 * BACKLOG)]);
    return (["rate", "cpu"] as const).map((of) =>
      figure({
        name: `Webhook, ${store}, a backlog of ${10 * BACKLOG}: ${of === "rate" ? "deliveries" : "CPU of one"}`,
        unit: of === "rate" ? "/s" : "ms",
        value: median(many!.map((run) => run[of])),
        baseline: { name: `of ${BACKLOG}`, value: median(few!.map((run) => run[of])) },
      }),
    );
  } finally {
    await db.destroy();
    await fray.stop();
    receiver.close();
  }
}

export async function webhooks({ rounds }: BenchOptions): Promise<Figure[]> {
  const embedded = await workOff("embedded store", undefined, rounds);
  const postgres = await startPostgres();
  return [...embedded, ...(await workOff("PostgreSQL", postgres.url, rounds).finally(postgres.stop))];
}
