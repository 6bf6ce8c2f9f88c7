import { messageOf } from "../../shared/message-of.ts";
import { LocalCrowd, type Crowd } from "./crowd.ts";
import type { Answer, Assignment, Call } from "./remote-crowd.ts";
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
process.once("message", (assignment: Assignment) => {
  const crowd = createCrowd(assignment);
  process.on("message", async ({ id, method }: Call) => {
    const answer: Answer = { id };
    try {
      answer.result = await (await crowd)[method]();
    } catch (error) {
      answer.error = messageOf(error);
    }
    if (process.connected) process.send?.(answer);
  });
});
