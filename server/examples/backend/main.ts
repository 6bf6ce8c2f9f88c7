// Runs the studio's service beside a Fray. docs/backend.md has the commands.
import { connectBackend } from "fray-battle-server/backend";
import { createStudio } from "./studio.ts";

const {
  BATTLE_URL = "http://127.0.0.1:2567",
  SERVICE_TOKEN,
  FRAY_WEBHOOK_SECRET,
  PORT = 3000,
  STUDIO_DB = "studio.db",
} = process.env;
if (!SERVICE_TOKEN || !FRAY_WEBHOOK_SECRET) throw new Error("set SERVICE_TOKEN and FRAY_WEBHOOK_SECRET");

const studio = createStudio(
  connectBackend(BATTLE_URL, { token: SERVICE_TOKEN }),
  FRAY_WEBHOOK_SECRET,
  STUDIO_DB,
);
export const server = studio.app.listen(Number(PORT), "127.0.0.1");
await studio.catchUp();
