import fc from "fast-check";
import { expect, test } from "vitest";
import { REMOVAL_REASONS } from "../../codes.ts";
import { decodeEvents, encodeEvent, type WireEvent } from "../../wire/index.ts";

const id = fc.nat();
const config = fc.integer({ min: -1, max: 70_000 });
const event: fc.Arbitrary<WireEvent> = fc.oneof(
  fc.record({
    type: fc.constantFrom("damage", "heal"),
    source: id,
    target: id,
    amount: fc.maxSafeNat(),
    absorbed: fc.nat(),
    crit: fc.boolean(),
    periodic: fc.boolean(),
    blocked: fc.boolean(),
    outcome: fc.constantFrom("landed", "dodged", "immune"),
    school: config,
    skill: config,
    buff: config,
  }),
  fc.record({ type: fc.constant("death"), source: id, target: id }),
  fc.record({ type: fc.constant("cast"), source: id, target: id, skill: config }),
  fc.record({ type: fc.constant("buffRemoved"), id, reason: fc.constantFrom(...REMOVAL_REASONS) }),
);

test("any events come back as they went, in order, from printable text", () => {
  fc.assert(
    fc.property(fc.array(event), (events) => {
      const text = events.map(encodeEvent).join("");
      expect(text).toMatch(/^[0-o]*$/);
      expect(decodeEvents(text)).toEqual(events);
    }),
    { seed: 1 },
  );
});

test("text that is cut off or of an unknown kind is refused", () => {
  expect(() => decodeEvents("21")).toThrow("cut off");
  expect(() => decodeEvents("911")).toThrow("Unknown event kind 9");
});
