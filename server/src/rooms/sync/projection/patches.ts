import { Encoder, Reflection, TypeContext, type Schema } from "@colyseus/schema";
import { Protocol } from "@colyseus/shared-types";
import { toJson, type BattleState } from "../../../../../shared/wire/index.ts";
import { Bytes } from "../patch/bytes.ts";
import { Frame } from "../patch/frame.ts";
import { Numbering } from "../patch/refs.ts";
import { ROOT } from "./layouts.ts";
import type { Viewer } from "./viewer.ts";

// Rooms encode one at a time, so they share these. Pages that are never written cost no memory.
const stock = Buffer.allocUnsafeSlow(8 * 1024 * 1024);
const body = new Bytes();
const message = new Bytes();
const handshakes = new WeakMap<object, Uint8Array>();

/**
 * Puts each viewer's patch together: its events, what the stock encoder makes of the root and the seats, the common
 * bytes, and its own. Those who have nothing of their own share one frame.
 */
export class Patches {
  readonly numbering: Numbering;
  private readonly encoder: Encoder<BattleState>;
  private sentTick = 0;

  constructor(state: BattleState) {
    this.numbering = new Numbering(TypeContext.cache(state.constructor as typeof Schema));
    this.encoder = new Encoder(state, this.numbering);
    this.encoder.sharedBuffer = stock;
    // Mostly the tick is all that changes in the root. Written here, it spares those patches the stock encoder.
    Object.defineProperty(state, "tick", { value: 0, writable: true });
  }

  get handshake(): Uint8Array {
    const type = this.encoder.state.constructor;
    if (!handshakes.has(type)) handshakes.set(type, Reflection.encode(this.encoder));
    return handshakes.get(type)!;
  }

  /** Begins a full state, which replaces whatever the viewer had yet to be sent. */
  beginWhole(viewer: Viewer): Bytes {
    viewer.backlog.clear();
    viewer.oldEvents = "";
    viewer.showsEvents = false;
    viewer.frame = viewer.earlier = null;
    viewer.root.setText(message, ROOT.fields.news, "");
    const whole = this.encoder.encodeAll();
    message.clear().byte(Protocol.ROOM_STATE);
    message.appendRaw(whole, whole.length);
    message.set(0, ROOT.fields.tick, this.sentTick);
    return message;
  }

  /** Spectators' patches wait in their backlogs unless `forAll`. */
  make(viewers: readonly Viewer[], common: Bytes, events: string, forAll: boolean): void {
    const { encoder } = this;
    const { tick } = encoder.state;
    // A decoder starts at the root.
    body.clear().ref = 0;
    if (tick !== this.sentTick) body.set(0, ROOT.fields.tick, (this.sentTick = tick));
    if (encoder.hasChanges) {
      const changes = encoder.encode();
      body.appendRaw(changes, changes.length);
      encoder.discardChanges();
    }
    body.append(common);
    let shared: Frame | null = null;
    let sharedClears = false;
    for (let index = 0; index < viewers.length; index++) {
      const viewer = viewers[index]!;
      const { showsEvents } = viewer;
      const waits = !forAll && viewer.seat === null;
      viewer.earlier = null;
      if ((waits || viewer.apart) && makeApart(viewer, events, waits)) continue;
      if (shared !== null && sharedClears === showsEvents) {
        viewer.frame = shared;
        viewer.showsEvents = events !== "";
      } else {
        viewer.frame = shared = frameOf(viewer, events, true);
        sharedClears = showsEvents;
        viewer.apart = false;
      }
    }
  }
}

/** Makes a viewer's own frames, or adds to its backlog if it `waits`. False if it has nothing of its own after all. */
function makeApart(viewer: Viewer, events: string, waits: boolean): boolean {
  const { own, backlog, news, root } = viewer;
  const text = viewer.events ?? events;
  const hasLeftovers = (): boolean => backlog.offset > 0 || news.length > 0 || !!root.get(ROOT.fields.news);
  if (viewer.returns && backlog.offset > 0) viewer.earlier = frameOf(viewer, "", false);
  const apart = waits || own.offset > 0 || viewer.events !== null || hasLeftovers();
  if (waits) {
    backlog.about(0);
    backlog.append(body);
    backlog.append(own);
    viewer.oldEvents += text;
    viewer.frame = null;
  } else if (apart) viewer.frame = frameOf(viewer, text, true);
  own.clear();
  viewer.events = null;
  viewer.returns = false;
  viewer.apart = hasLeftovers();
  return apart;
}

/** A viewer's backlog, and if `current` this patch too. Null if there is nothing to say. */
function frameOf(viewer: Viewer, text: string, current: boolean): Frame | null {
  const { backlog, news, root } = viewer;
  const events = viewer.oldEvents + text;
  message.clear().byte(Protocol.ROOM_STATE_PATCH);
  message.ref = 0;
  if (events !== "" || viewer.showsEvents) message.set(0, ROOT.fields.events, events);
  viewer.showsEvents = events !== "";
  viewer.oldEvents = "";
  if (backlog.offset > 0) {
    message.append(backlog);
    message.about(0);
    backlog.clear();
  }
  if (current) {
    message.append(body);
    message.append(viewer.own);
  }
  root.setText(message, ROOT.fields.news, current && news.length > 0 ? toJson(news.splice(0)) : "");
  return message.offset > 1 ? new Frame(message) : null;
}
