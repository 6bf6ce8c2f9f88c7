// `npm run build` replaces this module with its value, so the installed package needs no TypeScript compiler.
import { describeProtocol } from "./build/describe.ts";
import type { Protocol } from "./model.ts";

export const PROTOCOL: Protocol = describeProtocol();
