import { Room, type Client } from "@colyseus/core";
import { loadPack } from "../../../server/src/content/index.ts";
import { Battle } from "../../../server/src/engine/index.ts";

export interface Terms {
  encounter: string;
}

interface Input {
  x: number;
  y: number;
  presses: number;
}

const { pack } = await loadPack();
export const { tickRate } = pack.settings;

/** A stock room that plays an encounter on Fray's engine. What extends it syncs the battle in a way of its own. */
export abstract class EngineRoom<State extends object> extends Room<{ state: State }> {
  protected battle!: Battle;
  private readonly received = new Map<string, Input>();

  override onCreate({ encounter }: Terms): void {
    this.battle = new Battle(pack, { seed: Math.floor(Math.random() * 1e9), encounter });
    this.maxClients = this.battle.seats.length;
    this.onMessage("input", (client: Client, input: Input) => {
      const presses = input.presses | (this.received.get(client.sessionId)?.presses ?? 0);
      this.received.set(client.sessionId, { ...input, presses });
    });
    this.onMessage("cast", (client: Client, { skill, target }: { skill: string; target?: number }) => {
      this.battle.apply({ type: "cast", player: client.sessionId, skill, target });
    });
  }

  override onJoin(client: Client): void {
    this.battle.apply({ type: "takeSeat", player: client.sessionId, name: client.sessionId });
  }

  override onLeave(client: Client): void {
    this.battle.apply({ type: "leaveSeat", player: client.sessionId, vacate: true });
  }

  protected step(): void {
    for (const [player, input] of this.received)
      this.battle.apply({ type: "input", player, ...input, held: 0, lag: 0 });
    this.received.clear();
    this.battle.step();
  }
}
