/** Everything that a token can allow. */
export type Permission =
  /** Play, spectate, and use one's own profile. */
  | "play"
  /** The console, the workbench, staff encounters and everyone's replays. */
  | "direct"
  /** The admin routes and the monitor, and signing in bots. */
  | "administer"
  /** Make and steer matches, and read everyone's results. */
  | "arrange"
  | "scrape";

/** What each role may do, the least first. */
export const ROLES = {
  player: ["play"],
  metrics: ["scrape"],
  service: ["arrange"],
  gm: ["play", "direct"],
  admin: ["play", "direct", "administer", "arrange", "scrape"],
} as const satisfies Record<string, readonly Permission[]>;

export type TokenRole = keyof typeof ROLES;

export const ROLE_NAMES = Object.keys(ROLES) as TokenRole[];

export function may(role: TokenRole, permission: Permission): boolean {
  return (ROLES[role] as readonly Permission[]).includes(permission);
}

/** The highest of Fray's roles in a value or a list of them. Other roles grant nothing here. */
export function roleIn(value: unknown): TokenRole {
  return ROLE_NAMES.findLast((role) => [value].flat().includes(role)) ?? "player";
}
