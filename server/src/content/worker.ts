import { serveParent } from "../threads/rpc.ts";
import { yieldCores } from "../threads/yield-cores.ts";
import { prepare } from "./prepare.ts";

yieldCores();
serveParent({ prepare });
