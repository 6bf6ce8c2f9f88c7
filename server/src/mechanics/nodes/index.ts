import type { Plugin } from "../../engine/index.ts";
import { recall, recallUnit, remember } from "./blackboard.ts";
import { cast } from "./cast.ts";
import { chase } from "./chase.ts";
import { condition } from "./condition.ts";
import { cover } from "./cover.ts";
import { evade } from "./evade.ts";
import { flee } from "./flee.ts";
import { invert } from "./invert.ts";
import { lookAround } from "./look-around.ts";
import { moveTo } from "./move-to.ts";
import { parallel } from "./parallel.ts";
import { patrol } from "./patrol.ts";
import { play } from "./play.ts";
import { press } from "./press.ts";
import { random } from "./random.ts";
import { repeat } from "./repeat.ts";
import { retry } from "./retry.ts";
import { selector } from "./selector.ts";
import { sequence } from "./sequence.ts";
import { steps } from "./steps.ts";
import { subtree } from "./subtree.ts";
import { target } from "./target.ts";
import { timeout } from "./timeout.ts";
import { wait } from "./wait.ts";
import { chosen, doing, played, returning, sees } from "./words.ts";

export const treeMechanics: Plugin = {
  name: "trees",
  nodes: [
    selector,
    sequence,
    parallel,
    random,
    invert,
    repeat,
    retry,
    timeout,
    subtree,
    condition,
    wait,
    steps,
    target,
    chase,
    moveTo,
    patrol,
    lookAround,
    cover,
    flee,
    evade,
    cast,
    play,
    press,
  ],
  steps: [remember],
  functions: [doing, sees, recall, recallUnit],
  properties: [chosen, played, returning],
};
