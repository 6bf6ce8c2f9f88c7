export * from "./host.ts";
export { Refusal } from "./refusal.ts";
