import { expect, onTestFinished, test, vi } from "vitest";
import { Socket } from "../../../client-sdk/src/socket.ts";
import { eventually, serve } from "./players.ts";
import { roomOf } from "./support.ts";

test("the SDK sends inputs as lists only to a node that says that it takes them, as 0.1.0 does not", async () => {
  const send = vi.spyOn(Socket.prototype, "send");
  onTestFinished(() => send.mockRestore());
  const server = await serve();
  const battle = await (await server.guest()).create({ encounter: "raid" });
  const sentFor = async (x: number) => {
    send.mockClear();
    battle.move(x, 0);
    await eventually(() => {
      battle.update();
      expect(send).toHaveBeenCalledWith("input", expect.anything());
    });
    return send.mock.calls.find(([type]) => type === "input")![1];
  };
  expect(await sentFor(1)).toHaveLength(7);

  roomOf(battle.roomId).live.projection.state.inputLists = undefined;
  await eventually(() => expect(battle.state.inputLists).toBeUndefined());
  expect(await sentFor(-1)).toMatchObject({ seq: expect.any(Number), y: 0 });
});
