import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { ReplayPlayer, decodeReplay } from "../../src/replay/index.ts";
import { folderWith } from "../support/packs.ts";
import { startTestServer, tempFolder } from "../support/server.ts";
import { call, eventually, expectTicking, packText, play, win, writePack, type Player } from "./support.ts";

async function start(watch: boolean) {
  const pack = writePack(packText(100));
  const server = await startTestServer({ pack, watch });
  onTestFinished(async () => {
    await server.stop();
    rmSync(pack, { recursive: true });
  });
  return { ...server, pack, admin: await server.token("admin") };
}

const dummyHp = ({ room }: Player) => Math.max(...[...room.state.units.values()].map((unit) => unit.maxHp));

test("a reload during a fight leaves it and its replay as they were, and the next has the new numbers", async () => {
  const { url, pack, admin, server } = await start(false);
  const [before, oldHash] = [await play(url, admin), server.pack];
  writePack(packText(777), pack);
  const { json } = await call(url, "POST /admin/reload", { token: admin });
  expect(json).toMatchObject({ ok: true, nodes: [{ id: server.id, pack: server.pack }] });
  expect(server.pack).not.toBe(oldHash);

  const after = await play(url, admin);
  await expectTicking(before, after);
  expect([dummyHp(before), dummyHp(after)]).toEqual([100, 777]);
  const catalog = (query: string) => call(url, `GET /catalog${query}`, { token: admin });
  expect((await catalog("")).json.hash).toBe(server.pack);
  expect((await catalog(`?pack=${oldHash}`)).json).toEqual(await before.room.request("catalog"));
  expect([(await catalog("?pack=0")).status, (await catalog("?pack=a&pack=b")).status]).toEqual([404, 400]);

  await win(before);
  await eventually(() => expect(before.rewards.at(-1)?.status).toBe("committed"));
  const file = await fetch(`${url}/replays/${before.room.state.battle}`, {
    headers: { authorization: `Bearer ${admin}` },
  });
  const replay = new ReplayPlayer(decodeReplay(new Uint8Array(await file.arrayBuffer())), []);
  replay.seek(replay.length);
  expect(replay.mismatch).toBeNull();
  expect(replay.loaded.hash).toBe(oldHash);
  expect(replay.battle.named("dummy")).toMatchObject({ maxHp: 100, alive: false });
});

test("a broken pack is refused with its errors, and the old one goes on serving", async () => {
  const { url, pack, admin, server } = await start(false);
  const hash = server.pack;
  writePack(packText(777).replace("unit: dummy", "unit: dumy"), pack);
  const { status, json } = await call(url, "POST /admin/reload", { token: admin });
  expect(status).toBe(422);
  expect(json.nodes[0]).toMatchObject({
    pack: hash,
    problems: [{ file: "pack.yaml", line: expect.any(Number), message: expect.stringContaining('"dummy"') }],
  });
  expect(dummyHp(await play(url, admin))).toBe(100);
});

test("a watched pack is reloaded on each save, also by rename and after a broken one", async () => {
  const { url, pack, admin, logs } = await start(true);
  const saveAndExpect = async (text: string, message: string) => {
    logs.length = 0;
    writeFileSync(join(pack, ".swap"), text);
    renameSync(join(pack, ".swap"), join(pack, "pack.yaml"));
    await eventually(() => expect(logs.map((line) => line.msg).join()).toContain(message));
  };
  await saveAndExpect("units: [", "pack refused");
  await saveAndExpect(packText(555), "pack reloaded");
  expect(dummyHp(await play(url, admin))).toBe(555);
});

test("a watched pack follows its plug-ins outside its folder, and the modules that they come to import", async () => {
  const project = tempFolder();
  const pack = join(project, "pack");
  mkdirSync(pack);
  writePack(`${packText()}plugins: [../extra.ts]\n`, pack);
  writeFileSync(join(project, "extra.ts"), 'export default { name: "extra" };');
  writeFileSync(join(project, "name.ts"), "export const name = ;");
  const { logs, stop } = await startTestServer({ pack, watch: true });
  onTestFinished(() => stop().finally(() => rmSync(project, { recursive: true })));
  const saveAndExpect = async (file: string, text: string, logged: string) => {
    logs.length = 0;
    writeFileSync(join(project, ".swap"), text);
    renameSync(join(project, ".swap"), join(project, file));
    await eventually(() => expect(JSON.stringify(logs)).toContain(logged));
  };
  await saveAndExpect(
    "extra.ts",
    'import { name } from "./name.ts"; export default { name };',
    "pack refused",
  );
  await saveAndExpect("name.ts", 'export const name = "extra";', "pack reloaded");
  await saveAndExpect("extra.ts", 'throw new Error("the second save ran");', "the second save ran");
});

describe("a watched pack", () => {
  const plugin = (name: string) => `export default { name: "${name}" };`;

  async function watching(project: string, path: string) {
    const { server, logs, stop } = await startTestServer({ pack: join(project, path), watch: true });
    onTestFinished(stop);
    /** Waits until the server has the pack that is on disk, which must be a new one. */
    const expectReload = async (change: () => void) => {
      const before = server.pack;
      change();
      const { hash } = await loadPack(join(project, path));
      expect(hash).not.toBe(before);
      await eventually(() => expect(server.pack).toBe(hash));
    };
    const expectRefusal = async (change: () => void) => {
      logs.length = 0;
      change();
      await eventually(() => expect(JSON.stringify(logs)).toContain("pack refused"));
    };
    return { expectReload, expectRefusal };
  }

  test.each([
    ["its folder", "game/pack", "game/pack"],
    ["a folder in it", "game", "game/pack"],
    ["the folder above it", "game/pack", "game"],
    ["its one file", "game/pack/pack.yaml", "game/pack/pack.yaml"],
    ["the folder of its one file", "game/pack/pack.yaml", "game/pack"],
  ])("is still followed after %s is replaced, or removed and put back", async (_name, served, replaced) => {
    const project = folderWith({ "game/pack/pack.yaml": packText() });
    const at = (name: string) => join(project, name);
    const { expectReload, expectRefusal } = await watching(project, served);
    const expectSaveFollowed = (hp: number) => expectReload(() => writePack(packText(hp), at("game/pack")));

    cpSync(at(replaced), at("copy"), { recursive: true });
    renameSync(at(replaced), at("old"));
    renameSync(at("copy"), at(replaced));
    await expectSaveFollowed(1);
    await expectSaveFollowed(2);

    await expectRefusal(() => rmSync(at(replaced), { recursive: true }));
    await expectReload(() => cpSync(at("old"), at(replaced), { recursive: true }));
    await expectSaveFollowed(3);
  });

  test.each([
    ["its folder", "current", "pack.yaml", packText(3)],
    ["its plug-in's folder", "pack", "extra.ts", plugin("third")],
  ])("follows a link to %s when that is swapped", async (_name, served, file, text) => {
    const project = folderWith({
      "pack/pack.yaml": `${packText()}plugins: [../current/extra.ts]`,
      "one/pack.yaml": packText(1),
      "one/extra.ts": plugin("first"),
      "two/pack.yaml": packText(2),
      "two/extra.ts": plugin("second"),
    });
    symlinkSync("one", join(project, "current"));
    symlinkSync("two", join(project, "next"));
    const { expectReload } = await watching(project, served);
    await expectReload(() => renameSync(join(project, "next"), join(project, "current")));
    await expectReload(() => writeFileSync(join(project, "two", file), text));
  });

  test("is reloaded when a plug-in or a module that was missing is made", async () => {
    const project = folderWith({ "pack/pack.yaml": packText() });
    const { expectReload, expectRefusal } = await watching(project, "pack");
    const write = (file: string, text: string) => () => {
      mkdirSync(dirname(join(project, file)), { recursive: true });
      writeFileSync(join(project, file), text);
    };
    await expectRefusal(write("pack/pack.yaml", `${packText()}plugins: [../plugins/extra.ts]`));
    await expectReload(write("plugins/extra.ts", plugin("extra")));
    for (const [specifier, file, text] of [
      ["./a", "a.ts", ""],
      ["./b.js", "b.ts", ""],
      ["./c", "c/index.js", ""],
      ["./d.json", "d.json", "{}"],
    ] as const) {
      await expectRefusal(write("plugins/extra.ts", `import "${specifier}"; ${plugin("extra")}`));
      await expectReload(write(`plugins/${file}`, text));
      await expectReload(write(`plugins/${file}`, `${text}\n`));
    }
  });
});
