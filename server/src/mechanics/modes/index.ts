import { type Plugin, signalEvent, yieldingly } from "../../engine/index.ts";
import { perDistance } from "../effects/per-distance.ts";
import { phase } from "../effects/phase.ts";
import { slowTime } from "../effects/slow-time.ts";
import { impacts } from "../motion/impacts.ts";
import { recallCount, recallPlace, recallSkill } from "../nodes/blackboard.ts";
import { eachArea, endArea, turnShot } from "./areas.ts";
import { offBeat } from "./beat.ts";
import { become, hpOf } from "./become.ts";
import { attach, despawnStep, freeze, frozen, play, setHp, setWall } from "./bodies.ts";
import { censusFunctions, other } from "./census.ts";
import { copyBuffs } from "./copy-buffs.ts";
import { history, historyFunctions } from "./history.ts";
import { interactCommand, interacted, interactNode } from "./interact.ts";
import { chooseCommand, offer, offered, offerTimeouts } from "./offers.ts";
import { placeFunctions } from "./place-words.ts";
import { random } from "./random.ts";
import { entered, exited, regionEvents } from "./regions.ts";
import { index, repeat } from "./repeat.ts";
import { maxOf, resource } from "./resources.ts";
import { announce, endBattle, scriptVariables, teamVar } from "./script.ts";
import { setTeam } from "./set-team.ts";
import { grantSkill, skillFunctions } from "./skills.ts";

export const modeMechanics: Plugin = {
  name: "modes",
  steps: yieldingly([
    announce,
    become,
    copyBuffs,
    despawnStep,
    eachArea,
    endArea,
    endBattle,
    freeze,
    offer,
    play,
    repeat,
    resource,
    setHp,
    setTeam,
    setWall,
    turnShot,
  ]),
  effects: yieldingly([attach, frozen, grantSkill, history, perDistance, phase, slowTime]),
  nodes: yieldingly([interactNode]),
  events: yieldingly([entered, exited, interacted, signalEvent]),
  functions: yieldingly([
    ...placeFunctions,
    ...censusFunctions,
    ...skillFunctions,
    ...historyFunctions,
    hpOf,
    offBeat,
    recallCount,
    maxOf,
    offered,
    random,
    recallPlace,
    recallSkill,
    teamVar,
  ]),
  variables: yieldingly([...scriptVariables, index, other]),
  systems: [regionEvents, offerTimeouts, impacts],
  playerCommands: [chooseCommand, interactCommand],
};
