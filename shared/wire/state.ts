// The synced state. `fray codegen` reads this file, so it holds the schemas and nothing else.
// Units and buffs are named by ids that a battle never reuses, and 0 is nobody. Configs are indexes into
// the catalog, and -1 is none. Map keys are recycled slots that mean nothing. Lengths are centimetres,
// and speeds centimetres a second.
import { schema, t, type SchemaType } from "@colyseus/schema";

export const SkillState = schema(
  {
    skill: t.number().default(0),
    charges: t.number().default(0),
    /** The tick from which it can be cast; not in the future if it can be now. */
    readyAt: t.number().default(0),
    /** The tick at which the next charge is back, or 0 with all in hand; and the ticks that one takes. */
    rechargeAt: t.number().default(0),
    interval: t.number().default(0),
  },
  "SkillState",
);
export type SkillState = SchemaType<typeof SkillState>;

export const UnitState = schema(
  {
    id: t.number().default(0),
    name: t.string().default(""),
    template: t.number().default(-1),
    team: t.number().default(0),
    hp: t.number().default(0),
    maxHp: t.number().default(0),
    mana: t.number().default(0),
    maxMana: t.number().default(0),
    shield: t.number().default(0),
    flags: t.uint8().default(0),
    /** Where its course passes at `movedAt`, and its velocity: walking straight costs no bytes. See `positionOf`. */
    x: t.int16().default(0),
    y: t.int16().default(0),
    vx: t.int16().default(0),
    vy: t.int16().default(0),
    movedAt: t.number().default(0),
    z: t.number().default(0),
    /** In 256ths of a turn, from +x towards +y. */
    facing: t.uint8().default(0),
    /** An index into the clips of its template's graph. */
    clip: t.number().default(0),
    clipStart: t.number().default(0),
    stunLength: t.number().default(0),
    frozenUntil: t.number().default(0),
    pose: t.uint32().default(0),
    /** These seven serve prediction, and are kept up only while a connected player drives the unit. */
    speed: t.number().default(0),
    vz: t.number().default(0),
    pushX: t.number().default(0),
    pushY: t.number().default(0),
    pushTicks: t.number().default(0),
    buffered: t.number().default(0),
    connected: t.boolean().default(false),
    /** Only for units in a seat, keyed by their place on the skill bar. */
    skills: t.map(SkillState),
    /** The true `x,y,vx,vy`, while one of them does not fit 16 bits. See `courseOf`. */
    far: t.string().optional(),
    /** Its public resources and values: `Extra`, as JSON. */
    extra: t.string().optional(),
  },
  "UnitState",
);
export type UnitState = SchemaType<typeof UnitState>;

export const BuffState = schema(
  {
    id: t.number().default(0),
    buff: t.number().default(0),
    owner: t.number().default(0),
    source: t.number().default(0),
    skill: t.number().default(-1),
    stacks: t.number().default(1),
    level: t.number().default(1),
    /** Both are 0 for a permanent buff. */
    endsAt: t.number().default(0),
    duration: t.number().default(0),
  },
  "BuffState",
);
export type BuffState = SchemaType<typeof BuffState>;

export const AreaState = schema(
  {
    id: t.number().default(0),
    /** `projectile`, `zone` or `telegraph`. */
    kind: t.string().default(""),
    /** The pack's word for how to draw it. */
    look: t.string().default(""),
    source: t.number().default(0),
    team: t.number().default(0),
    skill: t.number().default(-1),
    x: t.int16().default(0),
    y: t.int16().default(0),
    vx: t.int16().default(0),
    vy: t.int16().default(0),
    movedAt: t.number().default(0),
    facing: t.uint8().default(0),
    /** A circle of this radius, unless `arc` (degrees) makes it a cone or `width` a line ahead. */
    reach: t.number().default(0),
    arc: t.number().default(0),
    width: t.number().default(0),
    startedAt: t.number().default(0),
    /** 0 if it has no set end. */
    endsAt: t.number().default(0),
    /** As a unit's. */
    far: t.string().optional(),
    /** The radius of a ring's hole, as text. */
    inner: t.string().optional(),
  },
  "AreaState",
);
export type AreaState = SchemaType<typeof AreaState>;

export const SeatState = schema(
  {
    team: t.number().default(0),
    /** The player's name; empty while the seat is free. */
    name: t.string().default(""),
    /** The `sessionId` of the player's connection; empty while a tree plays the unit. */
    session: t.string().default(""),
    unit: t.number().default(0),
    /** The `seq` of the last input applied, and the first tick in which it counted. Only the seat's own client is sent them. */
    ack: t.number().default(0),
    ackTick: t.number().default(0),
  },
  "SeatState",
);
export type SeatState = SchemaType<typeof SeatState>;

/** What one seat alone is told. Its three maps and `events` stay empty: the root's hold all that a client sees. */
export const Secrets = schema(
  {
    units: t.map(UnitState),
    buffs: t.map(BuffState),
    areas: t.map(AreaState),
    events: t.string().default(""),
    /** What formulas now make of the seat's own skills. See `skillsOf`. */
    skills: t.string().optional(),
    /** As JSON: the `Extra` of each unit that only this seat or its team is sent, by id; its `WireOffer`. */
    extras: t.string().optional(),
    offer: t.string().optional(),
  },
  "Secrets",
);
export type Secrets = SchemaType<typeof Secrets>;

export const BattleState = schema(
  {
    tick: t.number().default(0),
    /** The events of this patch alone; see `decodeEvents`. */
    events: t.string().default(""),
    /** Before the rest, so that seats get the shortest references on the wire. */
    seats: t.array(SeatState),
    units: t.map(UnitState),
    buffs: t.map(BuffState),
    areas: t.map(AreaState),
    /** A client is sent its own entry at most. */
    secrets: t.map(Secrets),
    /** `waiting`, `running` or `ended`. */
    phase: t.string().default("waiting"),
    /** Once ended: `victory`, `timeout` or `ended`, and the winning team or -1. */
    outcome: t.string().default(""),
    winner: t.number().default(-1),
    tickRate: t.number().default(0),
    protocol: t.number().default(0),
    /** The battle's id, which is also its replay's. */
    battle: t.string().default(""),
    /** The pack's hash: the key to cache its catalog under. */
    pack: t.string().default(""),
    encounter: t.string().default(""),
    /** A private room's code, which is its room id; otherwise empty. */
    code: t.string().default(""),
    /** Why the battle was ended early, in words for its players; otherwise empty. */
    cause: t.string().default(""),
    /** True while a battle that has moved to this node waits for its players to come back. */
    paused: t.boolean().optional(),
    /** These five are JSON, and are absent until the encounter has any. See mode.ts. */
    vars: t.string().optional(),
    objectives: t.string().optional(),
    openWalls: t.string().optional(),
    respawns: t.string().optional(),
    news: t.string().optional(),
    /** For a spectator where there is a radius or fog: the index of the seat that they follow. */
    following: t.string().optional(),
    /** JSON of the studio's own, from a server that embeds Fray. */
    custom: t.string().optional(),
    /** True if an input may be sent as a list. A 0.1.0 node, which drops a client for one, leaves this out. */
    inputLists: t.boolean().optional(),
  },
  "BattleState",
);
export type BattleState = SchemaType<typeof BattleState>;
