import fc from "fast-check";
import { expect, test } from "vitest";
import { inputMessage } from "../../../shared/wire/messages.ts";
import { InputQueue } from "../../src/rooms/seats/input-queue.ts";

const input = (fields: object) => inputMessage.parse(fields);

test("an early input waits for its tick, but no longer than the lead", () => {
  const queue = new InputQueue(30);
  queue.push(input({ seq: 1, tick: 12 }), 10);
  queue.push(input({ seq: 2, tick: 4_000_000_000 }), 10);
  expect([11, 12, 39, 40].map((tick) => queue.take(tick)?.seq)).toEqual([undefined, 1, undefined, 2]);
});

test("late inputs merge into the next tick: the last stick, and a press that was let go", () => {
  const queue = new InputQueue(30);
  queue.push(input({ seq: 1, tick: 3, x: 1, presses: 1, held: 1 }), 10);
  queue.push(input({ seq: 2, tick: 4, x: -1, presses: 4 }), 10);
  expect(queue.take(10)).toMatchObject({ seq: 2, x: -1, presses: 5, held: 0 });
  expect(queue.take(11)).toBeUndefined();
});

test("however inputs are stamped, they come out in order within the lead, and no press is lost", () => {
  const arrivals = fc.array(fc.record({ tick: fc.nat(80), step: fc.boolean() }), {
    minLength: 1,
    maxLength: 30,
  });
  fc.assert(
    fc.property(arrivals, (sent) => {
      const queue = new InputQueue(8);
      const taken = [];
      let next = 1;
      for (const [seq, { tick, step }] of sent.entries()) {
        queue.push(input({ seq, tick, presses: 1 << seq }), next);
        if (step) taken.push(queue.take(next++));
      }
      for (let lead = 0; lead <= 8; lead++) taken.push(queue.take(next++));
      const inputs = taken.filter((one) => one !== undefined);
      const order = inputs.map(({ seq }) => seq);
      expect(order).toEqual(order.toSorted((a, b) => a - b));
      expect(inputs.reduce((all, { presses }) => all + presses, 0)).toBe(2 ** sent.length - 1);
    }),
    { seed: 1 },
  );
});
