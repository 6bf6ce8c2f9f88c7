import { setTimeout } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { serveParent } from "../../src/threads/rpc.ts";

await setTimeout(20);
if (workerData === "broken") throw new Error("cannot start");

const seen: number[] = [];
export const methods = {
  note: (value: number) => (seen.push(value), [...seen]),
  tell: (text: string): Promise<void> => parent.heard.asEvent(text),
  refuse: () => Promise.reject(new Error("refused")),
  uncopyable: () => () => {},
  hang: () => new Promise(() => {}),
  crash: () =>
    new Promise(() =>
      setImmediate(() => {
        throw new Error("out of luck");
      }),
    ),
};
const parent = serveParent<{ heard(text: string): void }>(methods);
