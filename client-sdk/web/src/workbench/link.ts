import {
  type Answer,
  type Asked,
  type Draft,
  type DraftResult,
  type Frame,
  type FrameUnit,
  type PackFiles,
  type Reply,
  type RequestName,
  WORKBENCH_API,
  WORKBENCH_ROOM,
} from "../../../../shared/workbench.ts";
import type { BattleEntry } from "../../../../shared/profile.ts";
import { type Catalog, connect, type FrayClient, type Resource } from "../../../src/index.ts";
import { messageOf, PROFILE_WORDS } from "../ui/words.ts";

const FRAME_MS = 30;
const PROBLEM_MS = 6000;
const REPLAYS_LISTED = 50;
/** As base64, this is just under the largest body that the server takes. */
const REPLAY_MB = 3;
const TIMEOUT_MS = 60_000;

type Room = Awaited<ReturnType<FrayClient["colyseus"]["create"]>>;

/** A frame, with the catalog that its indexes refer to. */
export interface Sight {
  frame: Frame;
  catalog: Catalog;
}

export function resourcesOf({ resources }: FrameUnit, catalog: Catalog): Resource[] {
  return resources.map(({ resource, value, max }) => ({ info: catalog.resources[resource]!, value, max }));
}

function valueOf<Value>(reply: Reply<Value>): Value {
  if ("error" in reply) throw new Error(reply.error);
  return reply.value;
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result).split(",")[1] ?? ""));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}

/** The page's line to its training ground. It asks for a frame only when the last has come, and not while hidden. */
export class Link {
  readonly fray: FrayClient;
  sight!: Sight;
  inspected: number | undefined;
  /** Called when the served pack is newer than the last `files()`. */
  onReload: (() => Promise<void>) | undefined;
  private edition = 0;
  private readonly room: Room;
  private closed = false;
  private reported = { text: "", until: 0 };

  private constructor(fray: FrayClient, room: Room) {
    this.fray = fray;
    this.room = room;
    room.onLeave(() => (this.closed = true));
  }

  static async open(token: string): Promise<Link> {
    const fray = await connect(undefined, { token });
    const link = new Link(fray, await fray.colyseus.create(WORKBENCH_ROOM));
    await link.look().catch(async (error: unknown) => {
      await link.room.leave();
      throw error;
    });
    void link.keepLooking();
    return link;
  }

  get problem(): string {
    if (this.closed) return "The connection to the server is closed. Reload the page; your draft is kept.";
    return performance.now() < this.reported.until ? this.reported.text : "";
  }

  async ask<Name extends RequestName>(name: Name, asked: Asked<Name>): Promise<Answer<Name>> {
    if (this.closed) throw new Error(this.problem);
    const reply = (await this.room.request(name as string, asked, { timeout: TIMEOUT_MS })) as string;
    return valueOf(JSON.parse(reply) as Reply<Answer<Name>>);
  }

  async files(): Promise<PackFiles> {
    const { edition } = this.sight.frame;
    const files = await this.fray.http<PackFiles>("GET", `${WORKBENCH_API}/files`);
    this.edition = edition;
    return files;
  }

  tryDraft(draft: Draft): Promise<DraftResult> {
    return this.upload("draft", draft);
  }

  async openReplayFile(file: File): Promise<void> {
    if (file.size > REPLAY_MB * 1e6)
      throw new Error(`${file.name} is over ${REPLAY_MB} MB. Read it with fray replay instead.`);
    await this.upload("replay", { name: file.name, base64: await base64Of(file) });
  }

  /** Asks for something whose result shows in the frames. */
  tell<Name extends RequestName>(name: Name, asked: Asked<Name>): void {
    this.ask(name, asked).catch(this.report);
  }

  readonly report = (error: unknown): void => {
    this.reported = { text: messageOf(error), until: performance.now() + PROBLEM_MS };
  };

  async replays(): Promise<BattleEntry[]> {
    const result = await this.fray.profile.replays({ limit: REPLAYS_LISTED });
    if (result.code !== "ok") throw new Error(PROFILE_WORDS[result.code]);
    return result.data.battles;
  }

  private async upload<Value>(what: string, body: object): Promise<Value> {
    const path = `${WORKBENCH_API}/grounds/${this.room.roomId}/${what}`;
    if (this.closed) throw new Error(this.problem);
    return valueOf(await this.fray.http<Reply<Value>>("PUT", path, body));
  }

  private async look(): Promise<void> {
    const frame = await this.ask("look", this.inspected === undefined ? {} : { unit: this.inspected });
    const known = (this.sight as Sight | undefined)?.catalog;
    const catalog = known?.hash === frame.pack ? known : await this.ask("catalog", {});
    if (catalog.hash === frame.pack) this.sight = { frame, catalog };
    else await this.look();
  }

  private async keepLooking(): Promise<void> {
    while (!this.closed) {
      const due = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      if (!document.hidden) await this.look().catch(this.report);
      if (this.sight.frame.edition !== this.edition) await this.onReload?.().catch(this.report);
      await due;
    }
  }
}
