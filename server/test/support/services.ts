export * from "../../../loadtest/bench/live/services.ts";
