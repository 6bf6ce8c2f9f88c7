import type { Profiler } from "node:inspector";

const ENGINE = /\/(server\/src\/(engine|mechanics)|shared\/(formula|motion))\//;
const FRAY = /\/(server\/src|shared)\//;

/** The share of a profile's busy samples whose innermost frame of Fray's is the engine's. */
export function engineShare({ nodes }: Profiler.Profile): number {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  let busy = 0;
  let engine = 0;
  const visit = (
    { callFrame, hitCount = 0, children = [] }: Profiler.ProfileNode,
    callerIsEngine: boolean,
  ): void => {
    const own = FRAY.test(callFrame.url) && !/node_modules\/(?!fray)/.test(callFrame.url);
    const isEngine = own ? ENGINE.test(callFrame.url) : callerIsEngine;
    if (callFrame.functionName !== "(idle)") busy += hitCount;
    if (isEngine) engine += hitCount;
    for (const child of children) visit(byId.get(child)!, isEngine);
  };
  visit(nodes[0]!, false);
  return engine / busy;
}
