import { loadPack } from "../content/index.ts";
import { serveParent } from "../threads/rpc.ts";
import { claimRun, type Pool, type PoolWorker } from "./pool.ts";
import { runBattle } from "./run.ts";

const pool = serveParent<Pool>({
  async play(job) {
    const { pack, hash } = await loadPack(job.path);
    if (hash !== job.hash) throw new Error(`${job.path} changed while it was being simulated`);
    for (let index = claimRun(job); index !== undefined; index = claimRun(job)) {
      await pool.finished.asEvent(index, runBattle(pack, job.plan, index));
    }
  },
} satisfies PoolWorker);
