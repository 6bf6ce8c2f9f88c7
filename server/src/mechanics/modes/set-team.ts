import { changeSide, defineStep, field, roundDown } from "../../engine/index.ts";

/** A team travels as one byte. */
const LAST_TEAM = 255;

export const setTeam = defineStep({
  type: "setTeam",
  description:
    "Moves a unit, with its summons, to a team for good. Its player goes on playing it, and wins or loses with that team.",
  fields: { team: field.number().describe(`From 0 to ${LAST_TEAM}.`) },
  check({ team: { constant = 0 } }, link) {
    if (!(constant >= 0 && constant <= LAST_TEAM)) link.at("team").error(`expected 0 to ${LAST_TEAM}`);
  },
  run(config, ctx, to) {
    const team = roundDown(config.team(ctx));
    if (team >= 0 && team <= LAST_TEAM && to.id !== 0) changeSide(to, team);
  },
});
