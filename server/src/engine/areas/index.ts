export { Area, type AreaKind, type AreaRules } from "./area.ts";
export { Areas, MOST_AREAS } from "./areas.ts";
export { Projectile, type ProjectileOptions, type ProjectileRules } from "./projectile.ts";
export { Zone, type ZoneOptions, type ZoneRules } from "./zone.ts";
