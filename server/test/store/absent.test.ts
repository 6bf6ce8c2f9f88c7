// A PostgreSQL that is not there yet, and so is waited for.
import dns from "node:dns";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { connectPostgres } from "../../src/store/postgres.ts";
import { folderWith } from "../support/packs.ts";
import { startTestServer } from "../support/server.ts";

const socketUrl = () => `postgres://fray@localhost/fray?host=${folderWith()}`;

test("a node starts and plays while its server's Unix socket is gone", async () => {
  const server = await startTestServer({ databaseUrl: socketUrl() });
  onTestFinished(server.stop);
  const fray = await connect(server.url, { storage: null });
  expect((await fray.profile.get()).code).toBe("unavailable");
  expect((await fray.join()).me).not.toBeNull();
});

test("a certificate file that is missing still stops the start", async () => {
  const databaseUrl = `${socketUrl()}&sslrootcert=${join(folderWith(), "ca.pem")}`;
  await expect(startTestServer({ databaseUrl })).rejects.toThrow("ca.pem");
});

test.each(["ENOTFOUND", "EAI_AGAIN"])("a name that gives %s is an outage", async (code) => {
  const fault = Object.assign(new Error(`getaddrinfo ${code} db`), { code, syscall: "getaddrinfo" });
  const lookup = vi
    .spyOn(dns, "lookup")
    .mockImplementation((...args) => setImmediate(args.at(-1) as never, fault));
  onTestFinished(() => lookup.mockRestore());
  const { db, isOutage } = connectPostgres("postgres://fray@localhost/fray");
  onTestFinished(() => db.destroy());
  const error = await sql`select 1`.execute(db).catch((thrown) => thrown);
  expect([error.code, isOutage(error)]).toEqual([code, true]);
});
