import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { isIPv6, type AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { SettingsError } from "./settings.ts";
import { waitUntil } from "./wait.ts";

const EVERY_ADDRESS = ["0.0.0.0", "::"];
const LAST_REQUESTS_MS = 5000;

function hostAndPort(host: string, port: number): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** The HTTP server's socket. */
export class Listener {
  // Node's own limits would let a client that sends a byte now and then hold a connection for five minutes.
  readonly server: Server = createServer({
    headersTimeout: 10_000,
    requestTimeout: 30_000,
    connectionsCheckingInterval: 2000,
  });
  #inFlight = 0;

  constructor(app: RequestListener) {
    this.server.on("request", (request, response) => {
      this.#inFlight++;
      response.once("close", () => this.#inFlight--);
      app(request, response);
    });
  }

  /** For someone on this machine. */
  get url(): string {
    const { address, port } = this.server.address() as AddressInfo;
    return `http://${hostAndPort(EVERY_ADDRESS.includes(address) ? "127.0.0.1" : address, port)}`;
  }

  /** For a proxy, which may be on another machine. */
  get address(): string {
    const { address, port } = this.server.address() as AddressInfo;
    if (!EVERY_ADDRESS.includes(address)) return hostAndPort(address, port);
    const cards = Object.values(networkInterfaces()).flat();
    return hostAndPort(
      cards.find((card) => card?.family === "IPv4" && !card.internal)?.address ?? "127.0.0.1",
      port,
    );
  }

  async listen(port: number, host: string): Promise<void> {
    // The transport would log the stack of a failure that is explained below.
    const loggers = this.server.listeners("error") as ((error: Error) => void)[];
    this.server.removeAllListeners("error");
    try {
      await once(this.server.listen(port, host), "listening");
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "EADDRINUSE")
        throw new SettingsError({ port: `${port} is in use on ${host}; choose another` });
      throw new SettingsError({ [code === "EACCES" ? "port" : "host"]: `cannot be listened on: ${message}` });
    } finally {
      for (const logger of loggers) this.server.on("error", logger);
    }
  }

  /** Takes no more connections and answers the requests that it has. WebSockets stay open. */
  async close(): Promise<void> {
    this.server.close();
    await waitUntil(() => this.#inFlight === 0, LAST_REQUESTS_MS);
    this.server.closeAllConnections();
  }
}
