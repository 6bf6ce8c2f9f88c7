import { ServerError } from "@colyseus/core";
import { REFUSALS, refusalReason, type RefusalReason } from "../../../shared/wire/index.ts";

/** A join turned down, in words that are safe to show to the client. */
export class Refusal extends ServerError {
  readonly reason: RefusalReason;

  constructor(reason: RefusalReason, explanation: string) {
    super(REFUSALS[reason], `${reason}: ${explanation}`);
    this.reason = reason;
  }

  /** Finds the refusal in an error, which may have come from another node as text alone. */
  static from(error: unknown): Refusal | null {
    if (error instanceof Refusal) return error;
    const message = error instanceof Object && "message" in error ? String(error.message) : "";
    const reason = refusalReason(message);
    return reason && new Refusal(reason, message.slice(reason.length + 1).trim());
  }
}

/** For a battle that is between nodes. */
export function moving(): Refusal {
  return new Refusal("unavailable", "this battle is moving to another node; try again");
}

/** The node runs as many battles as it may, so ending one would make space. */
export class NodeFull extends Refusal {}
