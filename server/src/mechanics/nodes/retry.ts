import { z } from "zod";
import { childField, defineNode, FAILURE } from "../../engine/index.ts";
import { looping } from "./looping.ts";

export const retry = defineNode({
  type: "retry",
  description: "Starts its child again on the tick after each failure. It succeeds when the child does.",
  fields: {
    child: childField("The node to try."),
    times: z.int().min(1).optional().describe("It fails after this many tries. For ever by default."),
  },
  children: (config) => [config.child],
  build: ({ times }, node) => looping(node, FAILURE, times),
});
