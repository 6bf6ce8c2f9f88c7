import { connect } from "../../server/src/threads/rpc.ts";
import { LocalCrowd, type Crowd } from "./crowd.ts";
import type { Assignment, CrowdWorker } from "./remote-crowd.ts";
import { readScript } from "./script-file.ts";
import { planScript } from "./script.ts";

async function createCrowd({ plan, file, target, share }: Assignment): Promise<Crowd> {
  const written = file ? planScript(await readScript(file)) : plan;
  const groups = plan.groups.map((group, index) => ({ ...written.groups[index], ...group }));
  return new LocalCrowd({ ...plan, groups }, target, share);
}

// Ctrl-C reaches the whole process group; the parent answers it by asking for an orderly stop.
process.on("SIGINT", () => undefined);
process.on("disconnect", () => process.exit());

let crowd: Promise<Crowd>;
connect(
  { postMessage: (message) => process.connected && process.send!(message), on: process.on.bind(process) },
  {
    assign: (json) => void (crowd = createCrowd(JSON.parse(json) as Assignment)),
    start: async () => (await crowd).start(),
    sample: async () => (await crowd).sample(),
    stop: async () => (await crowd).stop(),
  } satisfies CrowdWorker,
);
