import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { DelayLine, type NetworkConditions } from "../../src/delay-line.ts";

export interface Proxy {
  url: string;
  /** While true, new connections are closed at once. */
  down: boolean;
  /** Breaks every open connection. */
  cut(): void;
  /** Open connections stay open and carry nothing more, as when a phone leaves its network. */
  silence(): void;
  stop(): void;
}

/** A TCP proxy on loopback in front of a test server, with a slow and unreliable network inside. */
export async function startProxy(
  target: string,
  conditions: NetworkConditions,
  random?: () => number,
): Promise<Proxy> {
  const open = new Set<Socket>();
  const silenced = new WeakSet<Socket>();
  const carry = (from: Socket, to: Socket) => {
    const line = new DelayLine(conditions, random);
    open.add(from);
    from.on("data", (data) => silenced.has(from) || line.push(() => to.write(data)));
    from.on("error", () => undefined);
    from.on("close", () => {
      open.delete(from);
      if (!silenced.has(from)) line.push(() => to.end());
    });
  };
  const server = createServer({ noDelay: true }, (client) => {
    if (proxy.down) return void client.destroy();
    const upstream = connect({ host: "127.0.0.1", port: Number(new URL(target).port), noDelay: true });
    carry(client, upstream);
    carry(upstream, client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy: Proxy = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    down: false,
    cut: () => open.forEach((socket) => socket.destroy()),
    silence: () => open.forEach((socket) => silenced.add(socket)),
    stop() {
      server.close();
      proxy.cut();
    },
  };
  return proxy;
}
