// Real PostgreSQL, PgBouncer, Redis and nginx for the soak and the full tests, each on a free port with a temporary folder.
import { execFileSync, spawn, type SpawnOptions } from "node:child_process";
import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import {
  appendFileSync,
  chmodSync,
  chownSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { connect, createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { packagePath } from "../../../server/src/paths.ts";

const START_MS = 50_000;

export interface Service {
  url: string;
  port: number;
  /** Shuts it down, keeping its port and its files. */
  pause(): Promise<void>;
  resume(): Promise<void>;
  signal(signal: NodeJS.Signals): void;
  /** Shuts it down and removes its files. */
  stop(): Promise<void>;
}

interface Program {
  command: string;
  args: string[];
  options?: SpawnOptions;
  stopSignal: NodeJS.Signals;
  /** Rejects until the program serves. */
  probe(): Promise<unknown>;
}

export function tempFolder(): string {
  return mkdtempSync(join(tmpdir(), "fray-"));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function knock(port: number): Promise<void> {
  const socket = connect(port, "127.0.0.1");
  await once(socket, "connect");
  socket.destroy();
}

/** Tries `probe` until it resolves, and in the end rejects as it does. */
export async function untilServing(probe: () => Promise<unknown>): Promise<void> {
  const deadline = performance.now() + START_MS;
  for (;;) {
    try {
      return void (await probe());
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

async function run(url: string, port: number, folder: string, program: Program): Promise<Service> {
  let pause = async (): Promise<void> => {};
  let signal: Service["signal"];
  const resume = async (): Promise<void> => {
    const child = spawn(program.command, program.args, { cwd: folder, ...program.options });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => (output += chunk));
    const exited = once(child, "exit");
    signal = (name) => void child.kill(name);
    pause = async () => {
      child.kill("SIGCONT");
      child.kill(program.stopSignal);
      await exited;
    };
    await Promise.race([
      untilServing(program.probe),
      exited.then(() => Promise.reject(new Error(`${program.command} exited:\n${output}`))),
    ]);
  };
  await resume();
  return {
    url,
    port,
    resume,
    pause: () => pause(),
    signal: (name) => signal(name),
    async stop() {
      await pause();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Keeps nothing on disk, so it comes back empty from a pause. */
export async function startRedis(): Promise<Service> {
  const port = await freePort();
  return run(`redis://127.0.0.1:${port}`, port, tempFolder(), {
    command: "redis-server",
    args: ["--bind", "127.0.0.1", "--port", String(port), "--save", ""],
    stopSignal: "SIGTERM",
    probe: () => knock(port),
  });
}

/** PostgreSQL and PgBouncer refuse to run as root. */
function ownerFor(folder: string): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "postgres"])));
  chownSync(folder, uid!, gid!);
  return { uid, gid };
}

/** PgBouncer with its defaults, but for the mode. It asks for a password, which its `url` has. */
export async function startPgBouncer(postgres: Service, mode: string): Promise<Service> {
  const [port, folder] = [await freePort(), tempFolder()];
  const config = [
    `[databases]\npostgres = host=127.0.0.1 port=${postgres.port}\n[pgbouncer]`,
    `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =`,
    `auth_type = scram-sha-256\nauth_file = users\npool_mode = ${mode}\n`,
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), config.join("\n"));
  writeFileSync(join(folder, "users"), '"fray" "hunter2"\n');
  return run(`postgres://fray:hunter2@127.0.0.1:${port}/postgres`, port, folder, {
    command: "/usr/sbin/pgbouncer",
    args: ["pgbouncer.ini"],
    options: ownerFor(folder),
    stopSignal: "SIGQUIT",
    probe: () => knock(port),
  });
}

/** A self-signed certificate for `localhost`, as the paths of its files. */
export function makeCertificate(folder: string): { cert: string; key: string } {
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const request =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", [...request.split(" "), "-out", cert, "-keyout", key], { stdio: "pipe" });
  return { cert, key };
}

/** With `tls` it takes TLS too, with a certificate that nobody trusts. */
export async function startPostgres({ tls = false } = {}): Promise<Service> {
  const versions = "/usr/lib/postgresql";
  const bin = join(versions, String(Math.max(...readdirSync(versions).map(Number))), "bin");
  const [port, folder] = [await freePort(), tempFolder()];
  const options = ownerFor(folder);
  const init = ["-D", folder, "-U", "fray", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  execFileSync(join(bin, "initdb"), init, { ...options, cwd: folder, stdio: "pipe" });
  if (tls) {
    const { cert, key } = makeCertificate(folder);
    if (options.uid) chownSync(key, options.uid, options.gid!);
    appendFileSync(
      join(folder, "postgresql.conf"),
      `ssl = on\nssl_cert_file = '${cert}'\nssl_key_file = '${key}'\n`,
    );
  }
  const url = `postgres://fray@127.0.0.1:${port}/postgres`;
  return run(url, port, folder, {
    command: join(bin, "postgres"),
    args: ["-D", folder, "-h", "127.0.0.1", "-p", String(port), "-k", folder, "-c", "fsync=off"],
    options,
    stopSignal: "SIGINT",
    async probe() {
      const client = new pg.Client(url);
      await client.connect();
      await client.end();
    },
  });
}

/** Answers every question with these IPv4 addresses, as Docker's DNS does for a service's replicas. */
async function startNameServer(addresses: string[]): Promise<Socket> {
  const socket = createSocket("udp4", (query, asker) => {
    const header = Buffer.from([query[0]!, query[1]!, 0x81, 0x80, 0, 1, 0, addresses.length, 0, 0, 0, 0]);
    const records = addresses.map((address) =>
      Buffer.from([0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, ...address.split(".").map(Number)]),
    );
    socket.send([header, query.subarray(12), ...records], asker.port, asker.address);
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  return socket;
}

/** nginx with the shipped config, changed only in its addresses and where it writes. */
export async function startNginx(nodeHosts: string[], nodePort: number): Promise<Service> {
  const [port, folder, names] = [await freePort(), tempFolder(), await startNameServer(nodeHosts)];
  let config = readFileSync(packagePath("deploy", "nginx.conf"), "utf8");
  for (const [shipped, here] of [
    ["/tmp/", `${folder}/`],
    ["/dev/stdout", `${folder}/access.log`],
    ["listen 2567", `listen 127.0.0.1:${port}`],
    ["resolver 127.0.0.11", `resolver 127.0.0.1:${names.address().port}`],
    ["node:2567", `node:${nodePort}`],
  ] as const) {
    if (!config.includes(shipped)) throw new Error(`deploy/nginx.conf no longer has "${shipped}"`);
    config = config.replaceAll(shipped, here);
  }
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, "nginx.conf"), config);
  const service = await run(`http://127.0.0.1:${port}`, port, folder, {
    command: "/usr/sbin/nginx",
    args: ["-e", "stderr", "-c", join(folder, "nginx.conf"), "-g", "daemon off;"],
    stopSignal: "SIGTERM",
    probe: () => knock(port),
  });
  return { ...service, stop: () => service.stop().finally(() => names.close()) };
}
