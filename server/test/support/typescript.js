// Lets worker threads and child processes started by a test run the TypeScript source.
import { register } from "tsx/esm/api";

register();
