import { expect, onTestFinished, test, vi } from "vitest";
import { Thread, ThreadEnded, type ThreadOptions } from "../../src/threads/rpc.ts";
import type { methods } from "./worker.ts";

function start(options?: ThreadOptions) {
  const execArgv = ["--import", new URL("../support/typescript.js", import.meta.url).href];
  const thread = new Thread<typeof methods>(new URL("worker.ts", import.meta.url), { ...options, execArgv });
  onTestFinished(() => thread.stop());
  return thread;
}

test("calls wait for the module, run in order, and may call back", async () => {
  const heard = vi.fn();
  const thread = start({ offers: { heard } });
  const answers = await Promise.all([1, 2, 3].map((value) => thread.call("note", value)));
  expect(answers).toEqual([[1], [1, 2], [1, 2, 3]]);
  await thread.call("tell", "hello");
  expect(heard.mock.calls).toEqual([["hello"]]);
});

test("a throw, or a value that cannot be copied either way, fails that call alone", async () => {
  const thread = start();
  await expect(thread.call("refuse")).rejects.toThrow("refused");
  await expect(thread.call("uncopyable")).rejects.toThrow("could not be cloned");
  await expect(thread.call("note", (() => {}) as never)).rejects.toThrow("could not be cloned");
  expect(await thread.call("note", 1)).toEqual([1]);
});

test("a crash fails the calls that wait and those that follow, with its cause", async () => {
  const onCrash = vi.fn();
  const thread = start({ onCrash });
  const failures = await Promise.allSettled([thread.call("hang"), thread.call("crash")]);
  const crashed = { reason: { name: "ThreadEnded", crash: { message: "out of luck" } } };
  expect(failures).toMatchObject([crashed, crashed]);
  await expect(thread.call("note", 1)).rejects.toMatchObject(crashed.reason);
  expect([thread.running, onCrash.mock.calls.length]).toEqual([false, 1]);
});

test("a module that cannot start says why", async () => {
  await expect(start({ workerData: "broken" }).call("note", 1)).rejects.toThrow("cannot start");
});

test("stopping fails the calls that wait, and is no crash", async () => {
  const thread = start();
  const hung = thread.call("hang").catch((error: unknown) => error);
  await thread.stop();
  expect(await hung).toBeInstanceOf(ThreadEnded);
  expect(await hung).toMatchObject({ crash: null });
});
