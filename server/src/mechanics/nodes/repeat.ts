import { z } from "zod";
import { childField, defineNode, SUCCESS } from "../../engine/index.ts";
import { looping } from "./looping.ts";

export const repeat = defineNode({
  type: "repeat",
  description: "Starts its child again on the tick after each success. It fails when the child does.",
  fields: {
    child: childField("The node to repeat."),
    times: z.int().min(1).optional().describe("It succeeds after this many runs. For ever by default."),
  },
  children: (config) => [config.child],
  build: ({ times }, node) => looping(node, SUCCESS, times),
});
