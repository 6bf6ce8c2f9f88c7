import { setTimeout as sleep } from "node:timers/promises";
import { inLanes } from "../../../../shared/lanes.ts";
import { matchMaker } from "@colyseus/core";
import { within, type Orphan } from "../../store/index.ts";
import { listingOf } from "../internals.ts";
import { weightOf } from "../battle/weight.ts";
import type { HostedBattle, RoomNode } from "../node.ts";
import { Refusal } from "../refusal.ts";
import { Adoption } from "./adoption.ts";
import { PackShelf } from "./pack-shelf.ts";
import { HANDOVER_FORMAT } from "./record.ts";

const LOOK_EVERY_MS = 1000;
/** While it has battles to give away, a node looks for takers this often. */
const LOOK_SOONER_MS = 100;
/** Peers that were told to drain at the same moment have said so by then. */
const SETTLE_MS = 300;
/** While players wait for a battle that has no node yet, it is looked for this often. */
const LOOK_AWAITED_MS = 200;
/** So many battles are stored or taken up at a time. */
const LANES = 4;
/** So many are on their way to each peer, since a battle that waits in line there stands still. */
const LANES_PER_TAKER = 2;
/** The longest that the next battle waits for the players of the last to reach their new node. */
const FOLLOW_MS = 500;
const FOLLOW_POLL_MS = 20;
/** A battle that was given away and not taken within this is taken back, and stays. */
const UNTAKEN_MS = 3000;
const NUDGE = "fray:released";

/** What a node tells its peers with each renewal of its lease. */
interface Offer {
  format: string;
  /** How many more ordinary battles it would take. */
  space: number;
  /** The hashes of the packs that it is ready to play. */
  packs: string[];
  /** While it drains: the hash of each pack that it has a battle on, and one such battle. */
  leaving: Record<string, string>;
}

/**
 * Moves battles between this node and the store. A draining node lets go of those that a peer has offered to
 * take, and every node takes up those that it finds without an owner. The store decides who gets each.
 */
export class Mover {
  /** Whether a peer could take battles of this version, when last looked. */
  hasTakers = false;
  private readonly node: RoomNode;
  private readonly shelf: PackShelf;
  private readonly adoption: Adoption;
  /** By battle: when it was given away. It stays here until it has been taken. */
  private readonly given = new Map<string, number>();
  private readonly takenBack = new Set<string>();
  /** What its peers offered when last looked. */
  private peers: Offer[] = [];
  /** Its last offer of space, which holds for the battles that a peer lets go of on the strength of it. */
  private promise = { space: 0, until: 0 };
  private awaitedUntil = 0;
  private timer: NodeJS.Timeout | undefined;
  private looking: Promise<void> | undefined;
  private giving: Promise<void> | undefined;
  private again = false;
  private leavingFrom = Infinity;
  private started = false;
  private stopped = false;
  private relisting = false;
  private adopting = 0;

  constructor(node: RoomNode) {
    this.node = node;
    this.shelf = new PackShelf(node.host);
    this.adoption = new Adoption(node, this.shelf);
  }

  /** A battle is on its way in or out. */
  get busy(): boolean {
    return this.given.size > 0 || this.giving !== undefined || this.adopting > 0;
  }

  /** Call it once Colyseus can make rooms. */
  start(): void {
    const { keeper } = this.node.host;
    this.started = true;
    keeper.lease.offer = () => JSON.stringify(this.offer());
    keeper.renew();
    if (keeper.lease.notes) void matchMaker.presence.subscribe(NUDGE, () => this.look());
    this.look();
  }

  /** From now on, gives each battle to a peer as soon as one can take it. */
  leave(): void {
    this.leavingFrom = Math.min(this.leavingFrom, performance.now() + SETTLE_MS);
    this.node.host.keeper.renew();
    this.look();
  }

  /** Stores every battle for whichever node comes next. Those that the store does not take stay running. */
  async stop(crashed: boolean): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    this.node.host.keeper.renew();
    await within(UNTAKEN_MS, Promise.all([this.looking, this.giving]));
    // A store that has failed one battle would keep each of the rest waiting as long.
    let taking = true;
    await inLanes(LANES, this.movable(), async (room) => {
      if (taking && !(await this.release(room, crashed)) && !room.over) taking = false;
    });
  }

  /** Whether a room that is not listed is on its way to a node. Throws a refusal if it could not be resumed. */
  async expects(roomId: string): Promise<boolean> {
    const { lease, thread } = this.node.host.keeper;
    const found = await within(LOOK_EVERY_MS, thread.call("findRoom", lease.holder.realm, roomId));
    if (found?.cause) throw new Refusal("ended", found.cause);
    if (found && lease.shared) this.awaitedUntil = performance.now() + 2 * LOOK_EVERY_MS;
    return !!found;
  }

  private get leaving(): boolean {
    return this.leavingFrom !== Infinity;
  }

  private get space(): number {
    return this.stopped || this.leaving ? 0 : this.node.host.space() - this.adopting;
  }

  /** Milliseconds until the next look. */
  private get rest(): number {
    if (this.leaving) return LOOK_SOONER_MS;
    return performance.now() < this.awaitedUntil ? LOOK_AWAITED_MS : LOOK_EVERY_MS;
  }

  private movable(): HostedBattle[] {
    return [...this.node.battles].filter((room) => !room.over);
  }

  private offer(): Offer {
    const leaving = this.leaving
      ? this.movable().map(({ live }) => [live.loaded.hash, live.id] as const)
      : [];
    const { space } = this;
    if (space > 0) this.promise = { space, until: performance.now() + UNTAKEN_MS };
    return { format: HANDOVER_FORMAT, space, packs: this.shelf.ready, leaving: Object.fromEntries(leaving) };
  }

  private look(): void {
    if (this.stopped || !this.started) return;
    this.again = true;
    if (this.looking) return;
    clearTimeout(this.timer);
    this.again = false;
    this.looking = this.survey()
      .catch(() => true)
      .then((more) => {
        this.looking = undefined;
        if (this.again) this.look();
        else if (more) this.timer = setTimeout(() => this.look(), this.rest).unref();
      });
  }

  /** Says whether there can be more to find. The store reports its own failures. */
  private async survey(): Promise<boolean> {
    const { lease, thread } = this.node.host.keeper;
    if (lease.notes && lease.sure) void this.relist();
    const asked = performance.now();
    const { orphans, offers } = await thread.call("survey", lease.holder, [...this.adoption.doubtful]);
    const peers = offers
      .map((text) => JSON.parse(text) as Offer)
      .filter(({ format }) => format === HANDOVER_FORMAT);
    this.peers = peers;
    this.prepareFor(peers);
    this.hasTakers = lease.notes !== null && peers.some(({ space }) => space > 0);
    if (this.hasTakers && asked >= this.leavingFrom && !this.stopped)
      this.giving ??= this.give().finally(() => (this.giving = undefined));

    const untaken = new Set(orphans.map(({ battle }) => battle));
    for (const [battle, at] of this.given) if (at < asked && !untaken.has(battle)) this.given.delete(battle);
    this.adoption.narrowTo(orphans);
    // In another order on each node, so that they seldom go for the same one.
    const shuffled = orphans
      .map((orphan) => ({ orphan, place: Math.random() }))
      .sort((a, b) => a.place - b.place);
    await inLanes(LANES, shuffled, ({ orphan }) => this.adopt(orphan));
    return lease.shared || orphans.length > 0;
  }

  private async adopt(orphan: Orphan): Promise<void> {
    const { battle } = orphan;
    const takesBack = !this.stopped && performance.now() - (this.given.get(battle) ?? Infinity) > UNTAKEN_MS;
    // Taking battles in makes ticks late for a moment, and those that are on their way must not be left standing.
    const { promise } = this;
    const promised = orphan.owner === null && promise.space > 0 && performance.now() < promise.until;
    if (this.space <= 0 && !takesBack && (!promised || this.leaving || this.stopped)) return;
    promise.space--;
    if (takesBack) this.takenBack.add(battle);
    this.adopting++;
    await this.adoption
      .take(orphan)
      .catch((err: unknown) =>
        this.node.host.logger.warn({ err, battle }, "a battle could not be taken up yet"),
      );
    this.adopting--;
  }

  /** Links the packs of a draining peer's battles, which it keeps until this node offers to play them. */
  private prepareFor(peers: Offer[]): void {
    const ready = new Set(this.shelf.ready);
    for (const [hash, battle] of peers.flatMap(({ leaving }) => Object.entries(leaving))) {
      if (ready.has(hash) || this.space <= 0) continue;
      this.shelf.packFor(battle, hash).then(
        () => this.node.host.keeper.renew(),
        () => {},
      );
    }
  }

  private async give(): Promise<void> {
    const lanes = LANES_PER_TAKER * this.peers.filter(({ space }) => space > 0).length;
    const rooms = this.movable().sort((a, b) => Number(a.expectsSomeone) - Number(b.expectsSomeone));
    await inLanes(lanes, rooms, async (room) => {
      const taker = this.peers.find(({ space, packs }) => space > 0 && packs.includes(room.live.loaded.hash));
      if (!taker || this.stopped || this.takenBack.has(room.live.id) || !this.node.host.reachable()) return;
      taker.space -= weightOf(room.live.battle.encounter!);
      // A player who has been given a place here would find nobody at the door.
      for (let tries = 0; tries < 20 && room.expectsSomeone; tries++) await sleep(LOOK_SOONER_MS);
      const { length: clients } = room.clients;
      if (!(await this.release(room, false))) return;
      this.given.set(room.live.id, performance.now());
      await within(FOLLOW_MS, this.followed(room.roomId, clients));
    });
  }

  /** Waits a short while for a room to be open elsewhere, with places for as many clients as it had. */
  private async followed(roomId: string, clients: number): Promise<void> {
    for (let waited = 0; waited < FOLLOW_MS && !this.stopped; waited += FOLLOW_POLL_MS) {
      await sleep(FOLLOW_POLL_MS);
      const listed = await matchMaker.getRoomById(roomId);
      if (listed && listed.clients >= clients) return;
    }
  }

  private async release(room: HostedBattle, crashed: boolean): Promise<boolean> {
    const moved = await room.move(crashed);
    if (moved && this.node.host.keeper.lease.notes) void matchMaker.presence.publish(NUDGE, 1);
    return moved;
  }

  /** A node that wakes from a freeze, or sweeps up after a dead one, may have changed the entry of a room that is here now. */
  private async relist(): Promise<void> {
    const rooms = [...this.node.battles].filter(({ resumed }) => resumed);
    if (this.relisting || rooms.length === 0) return;
    this.relisting = true;
    try {
      const listed = await matchMaker.findRoomsByIds(rooms.map(({ roomId }) => roomId));
      for (const { roomId, over } of rooms) {
        const room = matchMaker.getLocalRoomById(roomId);
        const wrong = listed.get(roomId)?.processId !== matchMaker.processId;
        if (room && wrong && !over && this.node.host.keeper.lease.sure)
          await matchMaker.driver.persist(listingOf(room), true);
      }
    } catch {
      // The next look tries again.
    }
    this.relisting = false;
  }
}
