import { parentPort, workerData } from "node:worker_threads";
import { loadPack } from "../content/index.ts";
import { claimRun, type Finished, type Job } from "./pool.ts";
import { runBattle } from "./run.ts";

const job = workerData as Job;
const { pack, hash } = await loadPack(job.path);
if (hash !== job.hash) throw new Error(`${job.path} changed while it was being simulated`);

for (let index = claimRun(job); index !== undefined; index = claimRun(job)) {
  parentPort!.postMessage({ index, run: runBattle(pack, job.plan, index) } satisfies Finished);
}
