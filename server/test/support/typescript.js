// For `node --import`: runs a script from the TypeScript source, with its worker threads.
import { register } from "tsx/esm/api";

register();
