// The package's `/offline`, for a worker.
import "./buffer.ts";

export { hostBattle } from "./host.ts";
