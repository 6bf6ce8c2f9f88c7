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

  constructor(state: BattleState) {
    this.numbering = new Numbering(TypeContext.cache(state.constructor as typeof Schema));
    this.encoder = new Encoder(state, this.numbering);
    this.encoder.sharedBuffer = stock;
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
    return message;
  }

  /** Spectators' patches wait in their backlogs unless `forAll`. */
  make(viewers: readonly Viewer[], common: Bytes, events: string, forAll: boolean): void {
    const { encoder } = this;
    body.clear();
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
      const { own, backlog, showsEvents } = viewer;
      const text = viewer.events ?? events;
      viewer.earlier = viewer.returns && backlog.offset > 0 ? frameOf(viewer, "", false) : null;
      if (!forAll && viewer.seat === null) {
        backlog.about(0);
        backlog.append(body);
        backlog.append(own);
        viewer.oldEvents += text;
        viewer.frame = null;
      } else if (!isPlain(viewer)) viewer.frame = frameOf(viewer, text, true);
      else if (shared !== null && sharedClears === showsEvents) {
        viewer.frame = shared;
        viewer.showsEvents = text !== "";
      } else {
        viewer.frame = shared = frameOf(viewer, text, true);
        sharedClears = showsEvents;
      }
      own.clear();
      viewer.events = null;
      viewer.returns = false;
    }
  }
}

function isPlain({ own, backlog, events, news, root }: Viewer): boolean {
  return (
    own.offset === 0 &&
    backlog.offset === 0 &&
    events === null &&
    news.length === 0 &&
    !root.get(ROOT.fields.news)
  );
}

/** A viewer's backlog, and if `current` this patch too. Null if there is nothing to say. */
function frameOf(viewer: Viewer, text: string, current: boolean): Frame | null {
  const { backlog, news, root } = viewer;
  const events = viewer.oldEvents + text;
  message.clear().byte(Protocol.ROOM_STATE_PATCH);
  // A decoder starts at the root.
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
