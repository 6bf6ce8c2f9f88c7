import { type Client, getMessageBytes, Protocol, ResponseStatus } from "@colyseus/core";
import type { Asked, Draft, RequestName } from "../../../shared/workbench.ts";
import { GuardedRoom, type Identity, Refusal, type RoomHost } from "../rooms/index.ts";
import { REQUESTS } from "./requests.ts";
import { BenchThread, errorReply } from "./thread.ts";

export const GROUND_LIMITS = { perNode: 16, perDesigner: 4 };

export interface WorkbenchHost extends Pick<
  RoomHost,
  "pack" | "authenticate" | "logger" | "limits" | "metrics" | "draining"
> {
  /** The pack's folder or file. */
  packPath: string;
  /** A stored battle's replay file. */
  replay(id: string): Promise<Uint8Array | null>;
}

/**
 * One designer's training ground. It has no synced state: the page asks for each frame that it draws,
 * and each answer is a `Reply` as JSON text.
 */
export abstract class WorkbenchRoom extends GuardedRoom {
  override maxClients = 1;
  owner = "";
  protected abstract readonly host: WorkbenchHost;
  /** The grounds that are open on this node. */
  protected abstract readonly grounds: Set<WorkbenchRoom>;
  private bench: BenchThread | undefined;

  override async onCreate({ owner }: { owner: string }): Promise<void> {
    const { host, grounds } = this;
    if (host.draining()) throw new Refusal("draining", "this node is shutting down");
    if (grounds.size >= GROUND_LIMITS.perNode)
      throw new Refusal("overloaded", "this node has no room for another training ground");
    if ([...grounds].filter((other) => other.owner === owner).length >= GROUND_LIMITS.perDesigner) {
      throw new Refusal(
        "tooManyRooms",
        `a designer may have ${GROUND_LIMITS.perDesigner} workbenches open; close one`,
      );
    }
    this.owner = owner;
    this.guard(host);
    this.bench = new BenchThread(() => host.pack(), this.log);
    grounds.add(this);
    for (const name of Object.keys(REQUESTS) as RequestName[]) this.serve(this.bench, name);
    await this.setPrivate();
  }

  override onJoin(client: Client): void {
    if ((client.auth as Identity).id !== this.owner)
      throw new Refusal("forbidden", "this is another designer's training ground");
  }

  protected override onClose(): void {
    this.grounds.delete(this);
    this.bench?.stop();
  }

  // The routes call these two, perhaps from another node. They give null unless the ground is this designer's.

  async tryDraft(designer: string, draft: Draft): Promise<string | null> {
    return this.benchOf(designer)?.call("draft", draft) ?? null;
  }

  async openReplayFile(
    designer: string,
    { name, base64 }: { name: string; base64: string },
  ): Promise<string | null> {
    return this.benchOf(designer)?.call("replay", { id: name, file: Buffer.from(base64, "base64") }) ?? null;
  }

  private benchOf(designer: string): BenchThread | undefined {
    return designer === this.owner ? this.bench : undefined;
  }

  private serve(bench: BenchThread, name: RequestName): void {
    this.accept<Asked<RequestName>>(name, REQUESTS[name], async (client, asked, { id }) => {
      const reply = await (name === "replay"
        ? this.openStored(bench, asked as Asked<"replay">)
        : bench.call(name, asked));
      if (id === undefined || reply.length < this.limits.queuedBytes / 2) return reply;
      // A large pack's catalog is by itself more than a client may have waiting.
      this.sendLarge(client, getMessageBytes[Protocol.ROOM_RESPONSE](id, ResponseStatus.OK, reply));
      // Colyseus would answer a second time with whatever this resolved with.
      return new Promise(() => {});
    });
  }

  private async openStored(bench: BenchThread, { id }: Asked<"replay">): Promise<string> {
    let file: Uint8Array | null;
    try {
      file = await this.host.replay(id);
    } catch (error) {
      this.log?.error({ err: error }, "cannot read a replay");
      return errorReply("Stored replays cannot be reached just now. Try again shortly.");
    }
    return file
      ? bench.call("replay", { id, file })
      : errorReply("No replay has that id. It may be past its retention.");
  }
}
