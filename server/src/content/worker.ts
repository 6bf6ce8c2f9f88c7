import { serveParent } from "../threads/rpc.ts";
import { yieldCores } from "../yield-cores.ts";
import { prepare } from "./prepare.ts";

yieldCores();
serveParent({ prepare });
