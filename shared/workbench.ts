// What the workbench page and its room say to each other. The page imports only the types and constants.
import type { Json, ResultCode } from "./codes.ts";
import type { Diagram } from "./diagram.ts";
import type { Catalog } from "./wire/index.ts";

export const WORKBENCH_ROOM = "workbench";
export const WORKBENCH_API = "/workbench/api";
export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4] as const;
/** How far back a frame's timeline reaches. */
export const TIMELINE_SECONDS = 20;

/** `GET /files`: the served pack. A workbook has no text, and cannot be edited here. */
export interface PackFiles {
  /** Stands for the pack's place on the server. It outlasts edits, so a draft is kept under it. */
  id: string;
  files: { name: string; text: string | null }[];
}

/** `PUT /grounds/ROOM/draft`: the files that differ from the served pack's, or are new. */
export interface Draft {
  files: { name: string; text: string }[];
}

export interface DraftProblem {
  severity: "error" | "warning";
  file: string;
  line: number;
  column?: number | undefined;
  message: string;
}

export interface DraftResult {
  /** False if it has errors; the ground keeps its last pack then. */
  applied: boolean;
  problems: DraftProblem[];
}

/** Configs are indexes into the catalog; lengths are metres, angles radians and times ticks. */
export interface FrameUnit {
  id: number;
  name: string;
  team: number;
  template: number;
  hp: number;
  maxHp: number;
  shield: number;
  alive: boolean;
  hidden: boolean;
  x: number;
  y: number;
  z: number;
  facing: number;
  clip: string | null;
  clipTicks: number;
  pose: Record<string, string>;
  buffs: { buff: number; stacks: number }[];
  resources: { resource: number; value: number; max: number }[];
  /** Its skill bar as it is now. */
  skills: number[];
}

export interface FrameArea {
  id: number;
  kind: "projectile" | "zone" | "telegraph";
  look: string;
  team: number;
  x: number;
  y: number;
  facing: number;
  reach: number;
  arc: number | null;
  width: number | null;
  inner: number | null;
  progress: number;
}

export interface FrameHit {
  id: number;
  tick: number;
  type: "damage" | "heal";
  source: { id: number; name: string } | null;
  target: { id: number; name: string };
  /** The id of the buff, skill or clip behind it. */
  cause: string;
  amount: number;
  absorbed: number;
  school: string | null;
  crit: boolean;
  periodic: boolean;
  blocked: boolean;
  outcome: "landed" | "dodged" | "immune";
}

/** The life of one buff instance. */
export interface BuffSpan {
  id: number;
  buff: number;
  source: string;
  from: number;
  /** When it ended or is due to; null while it is permanent. */
  to: number | null;
  /** Why it ended; null while it lasts. */
  reason: string | null;
  pulses: number[];
  stacks: { tick: number; count: number }[];
}

export interface TreeState {
  id: string;
  /** By diagram node, for those touched in the last tick. */
  states: Record<string, "running" | "succeeded" | "failed" | "halted">;
  path: string[];
  declined: { label: string; reason: string }[];
}

/** What the inspectors show of one unit. */
export interface Inspection {
  unit: number;
  mana: number;
  stats: { id: string; value: number; modified: boolean }[];
  hits: FrameHit[];
  spans: BuffSpan[];
  tree: TreeState | null;
  /** `until` is a tick, or null for never. */
  offer: { options: number[]; until: number | null } | null;
  respawnAt: number | null;
  /** What plug-ins say of it, whoever may see that. */
  values: Record<string, Json>;
}

export interface FrameLine {
  id: number;
  tick: number;
  speaker: string;
  word: string;
  numbers: readonly number[];
  /** As it was written: `{1}` stands for the first number. */
  text: string;
}

/** The encounter's script as it stands, secret vars included. */
export interface FrameMode {
  names: Record<"vars" | "teamVars", { id: string; name: string; secret: boolean }[]>;
  vars: Record<string, number>;
  teamVars: Record<number, Record<string, number>>;
  objectives: {
    id: string;
    name: string;
    at: { x: number; y: number } | null;
    radius: number;
    progress: number | null;
    team: number;
  }[];
  openWalls: readonly string[];
  /** The latest announcements, whoever was told. */
  lines: FrameLine[];
  tree: TreeState | null;
}

export interface WhatIfState {
  /** The tick from which the draft applies. */
  from: number;
  /** The first tick at which hp, places or buffs are not the record's. */
  differsAt: number | null;
  /** How it stands to the record, in sentences. */
  notes: string[];
  /** Why the latest draft cannot be played from here. The last one that could is still shown. */
  misfit: string;
}

/** How far the draft's scenarios have been run. */
export interface TrialState {
  total: number;
  passed: number;
  failed: number;
  /** The first few of those that failed. */
  failures: DraftProblem[];
}

export interface Frame {
  /** Changes whenever the served pack is reloaded: fetch its files again. */
  edition: number;
  /** Null without a sound draft that has scenarios. */
  trial: TrialState | null;
  /** The ground's earlier lines that the present pack cannot run, each with the cause. */
  skipped: string[];
  /** The hash of the pack being played: ask for the catalog when it changes. */
  pack: string;
  /** Changes whenever the battle starts over, but not on a seek. Hit ids count afresh then. */
  take: number;
  tick: number;
  paused: boolean;
  speed: number;
  /** Ticks are being run as fast as they can be, to reach a later one. */
  busy: boolean;
  encounter: string | null;
  arena: string | null;
  /** The ticks that a seek can go to. */
  reach: { first: number; last: number };
  replay: { id: string; mismatch: number | null } | null;
  /** Set while the frame shows a what-if, and not the replay's record. */
  whatIf: WhatIfState | null;
  /** Why time has stopped, how far a replay of other rules matches, or the last problem that the battle logged. */
  notice: string;
  units: FrameUnit[];
  areas: FrameArea[];
  hits: FrameHit[];
  mode: FrameMode;
  inspection: Inspection | null;
}

export interface LineReply {
  code: ResultCode;
  output?: string | undefined;
  failed: boolean;
}

/** Each request of the room, with what it sends and what it gets. */
export interface WorkbenchRequests {
  /** With no unit, the dummy or the boss is inspected. */
  look: [{ unit?: number | undefined }, Frame];
  catalog: [object, Catalog];
  diagram: [{ kind: "tree" | "graph"; id: string }, Diagram];
  line: [{ line: string }, LineReply];
  complete: [{ line: string }, { from: number; options: string[] }];
  pace: [{ paused?: boolean | undefined; speed?: number | undefined }, null];
  step: [object, null];
  /** Pauses, and goes back one tick. */
  back: [object, null];
  /** Starts the training ground over, with a caster and a dummy or with an encounter. */
  reset: [{ encounter?: string | undefined }, null];
  whyHit: [{ hit: number }, string];
  whyStat: [{ unit: number; stat: string }, string];
  /** The text of a pack file that holds what was done as a scenario. */
  scenario: [{ name: string }, string];
  replay: [{ id: string }, null];
  /** The open replay's roster, result, totals and commands, as text. */
  record: [object, string];
  seek: [{ tick: number }, null];
  /** Plays the open replay on from this tick with the draft, or goes back to its record. */
  whatIf: [{ on: boolean }, null];
}

export type RequestName = keyof WorkbenchRequests;
export type Asked<Name extends RequestName> = WorkbenchRequests[Name][0];
export type Answer<Name extends RequestName> = WorkbenchRequests[Name][1];

/** Every request is answered with one of these: as JSON text on the socket, and as the body of a `PUT`. */
export type Reply<Value> = { value: Value } | { error: string };
