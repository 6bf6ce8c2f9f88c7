// The player of a runaway battle. It has a process of its own, or the time that it takes to decode a huge patch
// would count as a gap in the calm room.
import { once } from "node:events";
import { connect } from "../../../client-sdk/src/index.ts";

const fray = await connect(process.argv[2], { storage: null, smooth: false, reconnectFor: 0 });
process.on("disconnect", () => process.exit());
process.send!("ready");
await once(process, "message");
const battle = await fray.create({ encounter: "bad" });
const { cause, reason } = battle.outcome ?? (await battle.next("ended"));
process.send!(cause ?? reason);
