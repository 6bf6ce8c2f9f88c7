import { parentPort, workerData } from "node:worker_threads";
import { yieldCores } from "../yield-cores.ts";
import { type Preparation, prepare } from "./prepare.ts";

yieldCores();

parentPort?.postMessage(await prepare(workerData as Preparation));
