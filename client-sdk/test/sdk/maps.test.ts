import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Random } from "../../../server/src/engine/index.ts";
import { tmx } from "../../../server/test/maps/support.ts";
import { startTestServer, tempFolder } from "../../../server/test/support/server.ts";
import { connect, obstaclesIn } from "../../src/index.ts";
import { collect } from "../support/play.ts";
import { startProxy } from "../support/proxy.ts";
import { useVirtualTime } from "../support/time.ts";

const time = useVirtualTime();
const SIDE = 512;

/** Two kilometres of scattered rocks. In its far corner are a slanting plank, an egg, and a gate of tiles. */
function writePack(folder: string) {
  const layer = (name: string, isSet: (column: number, row: number) => boolean) =>
    `<layer name="${name}" class="${name}" width="${SIDE}" height="${SIDE}"><data encoding="csv">${Array.from(
      { length: SIDE * SIDE },
      (_, cell) => Number(isSet(cell % SIDE, Math.floor(cell / SIDE))),
    )}</data></layer>`;
  const body = `${layer("wall", (column, row) => column % 3 === 0 && row % 4 === 0)}
    ${layer("door", (column, row) => column === 400 && row === 401)}
    <objectgroup name="Walls">
      <object id="1" x="8010" y="8024" width="40" height="1" rotation="30"/>
      <object id="2" x="7985" y="8030" width="20" height="9"><ellipse/></object>
      <object id="3" name="start" type="spot" x="8012" y="8036"><point/></object>
    </objectgroup>`;
  const tileset = '<tileset firstgid="1" tilewidth="16" tileheight="16"/>';
  writeFileSync(
    join(folder, "waste.tmx"),
    tmx(body, `width="${SIDE}" height="${SIDE}"`).replace(/<tileset.*/, tileset),
  );
  writeFileSync(
    join(folder, "pack.yaml"),
    `arenas: { waste: { map: { file: waste.tmx, tileSize: 4 } } }
units: { walker: { radius: 0.4, skills: [raise] } }
skills: { raise: { aim: none, do: [{ type: setWall, name: door, open: true }] } }
encounters: { waste: { arena: waste, endless: true, seats: [{ class: walker, spot: start, count: 2 }] } }`,
  );
}

test("a kilometre out on a map, prediction meets the server's walls, and a late joiner has its doors", async () => {
  const pack = tempFolder();
  writePack(pack);
  const server = await time.until(startTestServer({ pack }));
  const dice = new Random(1, "maps");
  const proxy = await startProxy(server.url, { latency: 150 });
  const battle = await time.until((await time.until(connect(proxy.url))).create({ encounter: "waste" }));
  onTestFinished(async () => {
    await time.until(battle.leave());
    proxy.stop();
    await time.until(server.stop());
    vi.useRealTimers();
    rmSync(pack, { recursive: true });
  });
  await time.pass(1500);
  expect(battle.arena!.walls.length).toBeGreaterThan(20_000);
  expect(battle.me!.x).toBeCloseTo(979);

  const corrections = collect(battle, "corrected");
  let hindered = 0;
  for (const angle of [-1.2, 3.3, 3, -2, 0.4, -1, ...Array.from({ length: 4 }, () => dice.next() * 7)]) {
    const { x, y } = battle.me!;
    battle.move(Math.cos(angle), Math.sin(angle));
    await time.pass(1000);
    battle.update();
    if (Math.hypot(battle.me!.x - x - 5 * Math.cos(angle), battle.me!.y - y - 5 * Math.sin(angle)) > 1.5)
      hindered++;
  }
  expect(hindered).toBeGreaterThanOrEqual(3);
  expect(corrections.length).toBeGreaterThan(20);
  expect(Math.max(...corrections)).toBeLessThan(0.05);

  const gate = { x: 578, y: 582, width: 1, height: 1 };
  expect(obstaclesIn(battle.arena!, gate)).toMatchObject([{ name: "door" }]);
  await time.until(battle.cast("raise"));
  const late = await time.until((await time.until(connect(server.url))).joinById(battle.roomId));
  expect(obstaclesIn(late.arena!, gate)).toEqual([]);
  await time.until(late.leave());
});
