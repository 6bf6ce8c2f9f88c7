import { definePlugin, defineValue } from "fray-battle-server/engine";

const mood = defineValue({
  name: "mood",
  description: "How a seated unit feels.",
  read: (unit) => (unit.seat ? (unit.hp < unit.maxHp ? "<b>sore</b>" : "calm") : undefined),
});

export default definePlugin({ name: "mood", values: [mood] });
