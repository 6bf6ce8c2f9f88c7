import { hostBattle } from "../../../../server/src/offline/index.ts";

hostBattle(self);
