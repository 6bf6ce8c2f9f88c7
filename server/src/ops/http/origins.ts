const LOOPBACK = new Set(["localhost", "127.0.0.1", "[::1]"]);

/**
 * Whether a page at `origin` may use this server. Its own pages may, and so may those on a developer's machine,
 * and those listed. Programs other than browsers send no origin.
 */
export function originAllowed(
  origin: string | undefined,
  host: string | undefined,
  listed: string[],
): boolean {
  if (!origin || listed.includes("*") || listed.includes(origin)) return true;
  if (!URL.canParse(origin)) return false;
  const url = new URL(origin);
  return url.host === host || LOOPBACK.has(url.hostname);
}
