import { parentPort, workerData } from "node:worker_threads";
import { type Preparation, prepare } from "./prepare.ts";

parentPort?.postMessage(await prepare(workerData as Preparation));
