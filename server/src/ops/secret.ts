import { randomBytes, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { access, constants, link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { MIN_SECRET_LENGTH, SettingsError, type Settings } from "./settings.ts";

export type SecretSettings = Pick<Settings, "data" | "secret" | "oldSecret">;

export async function prepareDataFolder(data: string): Promise<void> {
  try {
    await mkdir(data, { recursive: true });
    await access(data, constants.W_OK);
  } catch (error) {
    throw new SettingsError({
      data: `must be a folder that this user can write to: ${(error as Error).message}`,
    });
  }
}

export function secretPath(data: string): string {
  return join(data, "secret");
}

/** The signing secret: the one given, or else the data folder's, which is made on first use. */
export async function loadSecret({ data, secret }: SecretSettings): Promise<string> {
  if (secret) return secret;
  const path = secretPath(data);
  if (!existsSync(path)) {
    await prepareDataFolder(data);
    // A link appears whole or not at all, so two processes that start at once agree on one secret.
    const draft = `${path}.${randomUUID()}`;
    await writeFile(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
    await link(draft, path)
      .catch((error: NodeJS.ErrnoException) => (error.code === "EEXIST" ? undefined : Promise.reject(error)))
      .finally(() => rm(draft));
  }
  const stored = (await readFile(path, "utf8")).trim();
  if (stored.length < MIN_SECRET_LENGTH) {
    throw new Error(`${path} is shorter than ${MIN_SECRET_LENGTH} characters; delete it to get a new secret`);
  }
  return stored;
}

/** Secrets whose guests are still known: `oldSecret`, and the data folder's once another is given. */
export async function formerSecrets({ data, secret, oldSecret }: SecretSettings): Promise<string[]> {
  const replaced = secret && existsSync(secretPath(data)) ? await loadSecret({ data }) : undefined;
  return [oldSecret, replaced].filter((each) => each !== undefined);
}
