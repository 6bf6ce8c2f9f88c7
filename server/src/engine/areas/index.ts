export { Area, type AreaKind, type AreaOptions } from "./area.ts";
export { Areas, MOST_AREAS } from "./areas.ts";
export { Projectile, type ProjectileOptions } from "./projectile.ts";
export { Zone, type ZoneOptions } from "./zone.ts";
