import { clipGate, defineNode, field, playClip, unknownName } from "../../engine/index.ts";
import { playing } from "./playing.ts";

export const play = defineNode({
  type: "play",
  description:
    "Enters a clip of the unit's graph, facing the target, and succeeds when it and the clips that follow " +
    "by `next` have been played. It fails if the gate refuses or the move is interrupted.",
  fields: { clip: field.word().describe("The clip's id.") },
  subject: "clip",
  check({ clip }, link) {
    link.afterAll(() => {
      const clips = new Set(link.pack.graphs.list.flatMap((graph) => graph.clips.map(({ id }) => id)));
      if (!clips.has(clip)) link.at("clip").error(unknownName("clip", clip, clips), "undefinedName");
    });
  },
  build: ({ clip }, node) =>
    playing(node, ({ unit, context }) => {
      const code = clipGate(unit, clip);
      if (code === "ok") playClip(unit, clip, context);
      return code;
    }),
});
