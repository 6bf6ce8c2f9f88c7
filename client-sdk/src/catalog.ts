import { PROTOCOL_VERSION, type Catalog } from "../../shared/wire/index.ts";
import { FrayError } from "./errors.ts";

/** A reload brings a new pack while battles on the old one go on, so a few are kept. */
const MOST_KEPT = 4;
const byHash = new Map<string, Catalog>();

export function checkProtocol(server: number): void {
  if (server === PROTOCOL_VERSION) return;
  throw new FrayError(
    "protocol",
    `The server speaks protocol ${server}, and this client ${PROTOCOL_VERSION}`,
  );
}

/** Keeps a catalog for every client of this process or page. */
export function keepCatalog(catalog: Catalog): Catalog {
  checkProtocol(catalog.protocol);
  const kept = byHash.get(catalog.hash) ?? catalog;
  byHash.set(catalog.hash, kept);
  if (byHash.size > MOST_KEPT) byHash.delete(byHash.keys().next().value!);
  return kept;
}

export function keptCatalog(hash: string): Catalog | undefined {
  return byHash.get(hash);
}
