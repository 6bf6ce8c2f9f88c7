// Lets worker threads and child processes started by a test run the TypeScript source.
import { workerData } from "node:worker_threads";
import { register } from "tsx/esm/api";

// The store's libraries are hundreds of modules, which load three times as fast before the hooks are in place.
if (workerData?.spoolBytes !== undefined) await Promise.all([import("kysely"), import("zod")]);

register();
