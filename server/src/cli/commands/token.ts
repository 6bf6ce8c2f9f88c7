import { existsSync } from "node:fs";
import { Option, type Command } from "commander";
import { PLAYER_ID } from "../../../../shared/player-id.ts";
import { addSettingFlags, givenSettings } from "../../ops/flags.ts";
import { ROLE_NAMES } from "../../ops/roles.ts";
import { secretPath } from "../../ops/secret.ts";
import { parseSettings } from "../../ops/settings.ts";
import { openTokens, type TokenRequest } from "../../ops/tokens.ts";
import { seconds } from "../../seconds.ts";
import { printResult, type OutputOptions } from "../output.ts";

const NAMES = ["data", "secret", "secretFile", "issuer", "audience"] as const;

export function configure(command: Command): void {
  command
    .addOption(new Option("--role <role>", "what it allows").choices(ROLE_NAMES).default("player"))
    .option("--id <id>", "the player's id, which the audit log shows (default a new one)")
    .option("--name <name>", "the name that other players see")
    .option("--expires <time>", "how long it lasts", "1d");
  addSettingFlags(command, NAMES);

  command.action(async (options: OutputOptions & TokenRequest & { expires: string }) => {
    const { role, id, name } = options;
    const lifetime = seconds("3650d").safeParse(options.expires);
    if (!lifetime.success) throw new Error(`--expires ${lifetime.error.issues[0]!.message}`);
    if (id !== undefined && !PLAYER_ID.test(id))
      throw new Error("--id must be 1 to 128 printable characters");
    const settings = parseSettings(givenSettings(command, NAMES));
    if (!settings.secret && !existsSync(secretPath(settings.data))) {
      process.stderr.write(
        `Making a new secret: only a server with --data ${settings.data} will take this token.\n`,
      );
    }
    const tokens = await openTokens(settings);
    const signed = await tokens.sign({ role, id, name, lifetime: Math.ceil(lifetime.data) });
    printResult(options, signed, () => signed.token);
  });
}
