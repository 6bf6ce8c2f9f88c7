import type { Client } from "@colyseus/core";
import type { Draft, DraftResult, Reply, RequestName } from "../../../shared/workbench.ts";
import { ReplayError } from "../replay/index.ts";
import { GuardedRoom, type Identity, Refusal, type RoomHost, scheduler } from "../rooms/index.ts";
import { Bench, BenchError } from "./bench.ts";
import { type Request, requestsOf } from "./requests.ts";

const TURNS_PER_SECOND = 30;
export const GROUND_LIMITS = { perNode: 16, perDesigner: 4 };

export interface WorkbenchHost extends Pick<
  RoomHost,
  "pack" | "authenticate" | "logger" | "limits" | "metrics" | "draining"
> {
  /** A stored battle's replay file. */
  replay(id: string): Promise<Uint8Array | null>;
}

/** One designer's training ground. It has no synced state: the page asks for each frame that it draws. */
export abstract class WorkbenchRoom extends GuardedRoom {
  override maxClients = 1;
  owner = "";
  protected abstract readonly host: WorkbenchHost;
  /** The grounds that are open on this node. */
  protected abstract readonly grounds: Set<WorkbenchRoom>;
  private bench: Bench | undefined;
  private stopClock: (() => void) | undefined;

  override async onCreate({ owner }: { owner: string }): Promise<void> {
    const { host, grounds } = this;
    if (host.draining?.()) throw new Refusal("draining", "this node is shutting down");
    if (grounds.size >= GROUND_LIMITS.perNode)
      throw new Refusal("overloaded", "this node has no room for another training ground");
    if ([...grounds].filter((other) => other.owner === owner).length >= GROUND_LIMITS.perDesigner) {
      throw new Refusal(
        "tooManyRooms",
        `a designer may have ${GROUND_LIMITS.perDesigner} workbenches open; close one`,
      );
    }
    const bench = (this.bench = new Bench(() => host.pack()));
    this.owner = owner;
    this.guard(host);
    grounds.add(this);
    const requests = requestsOf(bench, (id) => host.replay(id));
    for (const name of Object.keys(requests) as RequestName[]) this.serve(name, requests[name]);
    this.stopClock = scheduler.add(TURNS_PER_SECOND, () => bench.advance(1 / TURNS_PER_SECOND));
    await this.setPrivate();
  }

  override onJoin(client: Client): void {
    if ((client.auth as Identity).id !== this.owner)
      throw new Refusal("forbidden", "this is another designer's training ground");
  }

  protected override onClose(): void {
    this.grounds.delete(this);
    this.stopClock?.();
    this.bench?.close();
  }

  /** Called by the draft route, which may be on another node. Null unless the ground is this designer's. */
  async tryDraft(designer: string, draft: Draft): Promise<Reply<DraftResult> | null> {
    const { bench } = this;
    return bench && designer === this.owner ? this.replying(() => bench.tryDraft(draft)) : null;
  }

  private serve<Name extends RequestName>(name: Name, request: Request<Name>): void {
    this.accept(name, request.shape, (_client, asked) => this.replying(() => request.answer(asked)));
  }

  private async replying<Value>(answer: () => Value | Promise<Value>): Promise<Reply<Value>> {
    try {
      return { value: await answer() };
    } catch (error) {
      if (error instanceof BenchError || error instanceof ReplayError) return { error: error.message };
      this.log?.error({ err: error }, "workbench request failed");
      return { error: `That failed on the server: ${String(error)}` };
    }
  }
}
