import type { ResultCode } from "../../shared/codes.ts";
import type { HistoryEntry } from "../../shared/profile.ts";
import {
  CLIENT_MESSAGES,
  inputToList,
  secretsOf,
  skillsOf,
  type BattleState,
  type CastMessage,
  type Catalog,
  type CommandReply,
  type EncounterEntry,
  type Phase,
  type RewardMessage,
} from "../../shared/wire/index.ts";
import { check, EVENTS, FUNCTION, NUMBER, TARGET, TEXT, unknownName } from "./arguments.ts";
import { changesIn, type Changes } from "./changes.ts";
import { BattleClock } from "./clock.ts";
import { MessageBoard } from "./emitter.ts";
import { Ending } from "./ending.ts";
import { FrayError } from "./errors.ts";
import { Link, type LinkOptions, type LinkSocket } from "./link.ts";
import { Mirror, type Notice } from "./mirror.ts";
import { Mode } from "./mode.ts";
import { ModeClient } from "./mode-client.ts";
import { Pilot } from "./pilot.ts";
import { checkSync, type SyncCheck } from "./sync-check.ts";
import type {
  Area,
  BattleEvents,
  Loot,
  NetworkStats,
  Outcome,
  Point,
  Seat,
  Skill,
  Status,
  Unit,
} from "./types.ts";
import { AreaView, secondsUntil, type UnitView } from "./views.ts";

/** One battle, as a player or a spectator sees it. */
export class BattleClient extends ModeClient {
  readonly catalog: Catalog;
  readonly roomId: string;
  /** Null in a room that plays no encounter. */
  readonly encounter: EncounterEntry | null;
  readonly #link: Link;
  readonly #clock: BattleClock;
  readonly #mirror: Mirror;
  protected readonly mode: Mode;
  readonly #pilot: Pilot;
  readonly #smooth: boolean;
  readonly #messages = new MessageBoard();
  readonly #ending = new Ending();
  #seat: Seat | null = null;
  #failure: FrayError | null = null;

  /** Made by `FrayClient`. */
  constructor(socket: LinkSocket, catalog: Catalog, smooth: boolean, link: Omit<LinkOptions, "keepPinging">) {
    super();
    this.catalog = catalog;
    this.roomId = socket.roomId;
    this.encounter = catalog.encounters.find(({ id }) => id === socket.state.encounter) ?? null;
    this.#smooth = smooth;
    this.#clock = new BattleClock(catalog.tickRate, socket.firstTrip);
    this.#mirror = new Mirror(catalog, () => this.#clock.serverTick(performance.now()), smooth);
    this.mode = new Mode(this.#mirror, this.encounter);
    const around = (): ReturnType<Mode["surroundings"]> => this.mode.surroundings(this.state, this.me);
    this.#pilot = new Pilot(catalog, around, this.#clock, smooth, (input) =>
      this.#link.send(CLIENT_MESSAGES.input, this.state.inputLists ? inputToList(input) : input),
    );
    this.#link = new Link(
      socket,
      { ...link, keepPinging: smooth },
      {
        patched: (changes) => this.#read(true, changes && changesIn(changes)),
        resumed: () => {
          // A battle that has been resumed has lost time, and perhaps ticks.
          this.#clock.stopAt(this.tick);
          this.#read(false, undefined, ["status", "connected"]);
        },
        message: (type, payload) => this.#messages.post(type, payload),
        pinged: (milliseconds) => this.#clock.pingReturned(milliseconds),
        interrupted: () => {
          this.#pilot.suspend();
          this.emit("status", "reconnecting");
        },
        closed: (error) => {
          this.#pilot.suspend();
          this.#clock.stopAt(this.tick);
          for (const [name, payload] of this.#ending.close(error)) this.emit(name, payload);
          // Once the battle is over, its room going away is no failure.
          this.#failure = this.outcome && error?.code !== "server" ? null : error;
          this.emit("status", "closed");
          this.emit("closed", this.#failure);
        },
      },
    );
    this.onMessage<RewardMessage>("reward", (reward) => this.#tell(this.#ending.reward(reward)));
    this.onMessage<number>("echo", (number) => this.#link.send(CLIENT_MESSAGES.echo, number));
    this.keepCompany();
    this.#read(false);
    this.#link.start();
  }

  /** The raw synced state, as of the last patch. A reconnect replaces the object. */
  get state(): BattleState {
    return this.#link.socket.state;
  }

  /** The battle's id, which is also its replay's. */
  get id(): string {
    return this.state.battle;
  }

  /** What others join a private battle by. */
  get code(): string | null {
    return this.state.code || null;
  }

  get status(): Status {
    return this.#link.status;
  }

  get phase(): Phase {
    return this.state.phase as Phase;
  }

  /** The battle has moved to another node, and waits a moment for its other players to come back. */
  get paused(): boolean {
    return this.state.paused === true;
  }

  /** The tick of the last patch. */
  get tick(): number {
    return this.state.tick;
  }

  /** Seconds since the battle began, on the server's clock. */
  get time(): number {
    return this.#mirror.tickNow() / this.catalog.tickRate;
  }

  /** `Infinity` if there is no time limit. */
  get timeLeft(): number {
    return secondsUntil(this.encounter?.timeLimit ?? Infinity, this.#mirror);
  }

  /** Every unit in sight, dead ones too, oldest first. */
  get units(): readonly Unit[] {
    return this.#mirror.units.list;
  }

  get areas(): readonly Area[] {
    return this.#mirror.areas.list;
  }

  get seats(): readonly Seat[] {
    return this.#mirror.seats;
  }

  /** Your seat and your unit; null for a spectator. */
  get seat(): Seat | null {
    return this.#seat;
  }

  get me(): Unit | null {
    return this.#seat?.unit ?? null;
  }

  /** For a spectator where there is a radius or fog: the seat round which they see. */
  get following(): Seat | null {
    return this.state.following ? (this.seats[Number(this.state.following)] ?? null) : null;
  }

  /** Your skills, in the order of the skill bar. */
  get skills(): Skill[] {
    const me = this.me as UnitView | null;
    const bar = me ? skillsOf(me.state, secretsOf(this.state)) : [];
    return bar.map(({ skill, charges, readyAt, rechargeAt, interval, unmet }) => ({
      info: this.catalog.skills[skill]!,
      charges,
      remaining: secondsUntil(Math.max(readyAt, rechargeAt), this.#mirror),
      duration: interval / this.catalog.tickRate,
      unmet,
      ready: !unmet && secondsUntil(readyAt, this.#mirror) === 0,
    }));
  }

  get outcome(): Outcome | null {
    return this.#ending.outcome;
  }

  get loot(): Loot | null {
    return this.#ending.loot;
  }

  /** Set if it ended, and its room closed, while the player was away. All else is then as they last saw it. */
  get missed(): HistoryEntry | null {
    return this.#ending.missed;
  }

  get network(): NetworkStats {
    const { bytesPerSecond, bytesReceived } = this.#link;
    return { ping: this.#clock.ping, bytesPerSecond, bytesReceived };
  }

  unit(id: number): Unit | null {
    return this.#mirror.unit(id);
  }

  override on<Name extends keyof BattleEvents>(
    name: Name,
    listener: (payload: BattleEvents[Name]) => void,
  ): () => void {
    if (!EVENTS.includes(name)) throw unknownName("event", name, EVENTS);
    check("The listener", listener, FUNCTION);
    return super.on(name, listener);
  }

  /** The next event of that name. It rejects if the battle closes first. */
  next<Name extends keyof BattleEvents>(name: Name): Promise<BattleEvents[Name]> {
    const coming = new Promise<BattleEvents[Name]>((resolve, reject) => {
      const fail = (): void =>
        reject(this.#failure ?? new FrayError("ended", `The battle has closed, so no "${name}" will come`));
      if (this.status === "closed") return fail();
      const stops = [
        this.on(name, (payload) => {
          for (const stop of stops) stop();
          resolve(payload);
        }),
        this.on("closed", fail),
      ];
    });
    // Leaving must not crash a program that is no longer waiting for it.
    coming.catch(() => undefined);
    return coming;
  }

  /** Moves every unit and area to where it should be drawn at `now`. Call it once a frame, before drawing. */
  update(now: number = performance.now()): void {
    if (!this.#smooth) return;
    const viewTick = this.#clock.viewTick(now);
    for (const unit of this.#mirror.units.list) unit.interpolate(viewTick);
    const arrivingTick = this.#clock.arrivingTick(now);
    for (const area of this.#mirror.areas.list) area.extrapolate(arrivingTick);
    if (this.me) this.#pilot.draw(this.me as UnitView, now);
  }

  /** Sets the stick, each axis from -1 to 1. It stays there until it is set again. */
  move(x: number, y: number): void {
    check("The stick's x", x, NUMBER);
    check("The stick's y", y, NUMBER);
    this.#pilot.controls.move(x, y);
    this.#pilot.flushSoon();
  }

  /** Taps a button. */
  press(button: string): void {
    this.#pilot.controls.press(this.#button(button));
    this.#pilot.flushSoon();
  }

  /** Puts a button down, which is also a press, or lets it go. */
  hold(button: string, down: boolean = true): void {
    this.#pilot.controls.hold(this.#button(button), down);
    this.#pilot.flushSoon();
  }

  /** Uses a skill on a unit, a unit's id, a point on the ground, or nothing. A refusal is a code, not an error. */
  async cast(skill: string, at?: Unit | Point | number | null): Promise<ResultCode> {
    check("The skill's id (skill.info.id)", skill, TEXT);
    if (at !== undefined && at !== null) check("The target", at, TARGET);
    const message: CastMessage = { skill, view: this.#pilot.viewTick(performance.now()) };
    if (typeof at === "number") message.target = at;
    else if (at && "id" in at && !(at instanceof AreaView)) message.target = at.id;
    else if (at) Object.assign(message, { x: at.x, y: at.y });
    return (await this.request<CommandReply>(CLIENT_MESSAGES.cast, message)).code;
  }

  /** Runs a console line in the live battle. It needs the `gm` role. */
  async console(line: string): Promise<CommandReply> {
    check("The console line", line, TEXT);
    return this.request(CLIENT_MESSAGES.console, { line });
  }

  /** Compares this client's state with the server's. Null if no answer came: the server limits how often it does. */
  checkSync(): Promise<SyncCheck | null> {
    return checkSync(this, () => this.#link.send(CLIENT_MESSAGES.checksum));
  }

  /** Sends a message of the server's own, and awaits no reply. While it is not connected, nothing is sent. */
  send(type: string, payload?: unknown): void {
    check("The message's type", type, TEXT);
    this.#link.send(type, payload);
  }

  /** Sends any message that the room accepts, and gives its reply. */
  request<Reply>(type: string, payload?: unknown): Promise<Reply> {
    return this.#link.request(type, payload);
  }

  /** Listens to any message of the room until the returned function is called. */
  onMessage<Payload>(type: string, listener: (payload: Payload) => void): () => void {
    return this.#messages.on(`:${type}`, (payload) => listener(payload as Payload));
  }

  /** Loses the connection on purpose, and starts to reconnect after `delay` milliseconds. */
  drop(delay?: number): void {
    this.#link.drop(delay);
  }

  /** Leaves for good. Before the battle's end, that gives up the seat and its loot. */
  leave(): Promise<void> {
    return this.#link.leave();
  }

  #button(name: string): number {
    const index = this.catalog.buttons.indexOf(name);
    if (index >= 0) return index;
    throw unknownName("button", name, this.catalog.buttons);
  }

  /** Without `changes`, anything may have changed. */
  #read(isPatch: boolean, changes?: Changes, ...first: Notice[]): void {
    const { state, sessionId } = this.#link.socket;
    if (state.phase === "running" && state.tick > 0 && !state.paused)
      this.#clock.patchArrived(state.tick, performance.now());
    else this.#clock.stopAt(state.tick);
    const notices = [...first, ...this.#mirror.read(state, isPatch, changes)];
    this.mode.read(state, isPatch, notices);
    if (changes?.seats !== false)
      this.#seat = this.#mirror.seats[state.seats.findIndex((seat) => seat.session === sessionId)] ?? null;
    if (this.me) this.#pilot.read(state, state.seats[this.#seat!.index]!, this.me as UnitView, notices);
    else this.#pilot.suspend();
    if (isPatch) notices.push(["tick", state.tick]);
    this.#tell([...notices, ...this.#ending.read(state, this.#seat)]);
  }

  #tell(notices: Notice[]): void {
    for (const [name, payload] of notices) {
      // A listener may have left the battle.
      if (this.status !== "closed") this.emit(name, payload);
    }
  }
}
