import type { RequestHandler } from "express";
import { bundleOf, type LoadedPack, runInSlices, stringifyInSlices } from "../../content/index.ts";
import { RULES_VERSION } from "../../engine/index.ts";
import { Refusal } from "../../rooms/index.ts";

const encoded = new WeakMap<LoadedPack, Promise<Buffer>>();

function* encode(loaded: LoadedPack): Generator<void, Buffer> {
  const { data, ...rest } = bundleOf(loaded);
  return Buffer.from(`{"data":${yield* stringifyInSlices(data)},${JSON.stringify(rest).slice(1)}`);
}

/** Answers with the whole of the current pack, if the pack allows it. */
export function bundleRoute(pack: () => LoadedPack): RequestHandler {
  return async (_request, response) => {
    const loaded = pack();
    if (!loaded.pack.settings.offline)
      throw new Refusal("forbidden", "this pack is not given out; its settings lack `offline: true`");
    if (!encoded.has(loaded)) encoded.set(loaded, runInSlices(encode(loaded)));
    const json = await encoded.get(loaded)!;
    response.set({ ETag: `"${RULES_VERSION}-${loaded.hash}"`, "Cache-Control": "private, no-cache" });
    response.type("json").send(json);
  };
}
