import { type JSX, render } from "preact";
import { connect, type FrayClient, FrayError } from "../../../src/index.ts";
import "../ui/theme.css";
import { Problem } from "../ui/parts.tsx";
import { takeToken } from "../ui/token.ts";
import { messageOf } from "../ui/words.ts";
import { App, type Start } from "./app.tsx";
import { guestStorage } from "./guest.ts";
import { lastShown } from "./recap.tsx";
import "./hud.css";
import "./curtain.css";
import "./menu.css";
import "./small-screens.css";
import "./friends.css";
import "./world.css";

const TOKEN_KEY = "fray.token";
/** Longer than a battle, since only the server can say how one ended. The player can leave at any time. */
const PATIENCE_MS = 30 * 60_000;

async function prepare(): Promise<Start> {
  // A server without guests sends its players here with `#token=`.
  const token = takeToken(TOKEN_KEY);
  const storage = await guestStorage();
  const second = storage === sessionStorage;
  const rename = (name?: string): Promise<FrayClient> =>
    connect(undefined, { token, name, reconnectFor: PATIENCE_MS, ...(second && { storage }) });
  const fray = await rename();
  const [catalog, battle, profile] = await Promise.all([
    fray.catalog(),
    fray.resume({ loading: true }),
    fray.profile.get(),
  ]);
  const choices = { name: fray.player.name, class: profile.data?.class ?? "", encounter: "" };
  const note =
    second && !token
      ? "Fray was open in another tab, so this one is a second guest. Its loot lasts until it closes."
      : "";
  return { fray, catalog, battle, missed: battle ? null : await lastShown(fray), choices, note, rename };
}

function Failure({ error }: { error: unknown }): JSX.Element {
  return (
    <div class="curtain">
      <div class="panel result">
        <h1>Fray</h1>
        <Problem text={messageOf(error)} />
        <button class="button" onClick={() => location.reload()}>
          Try again
        </button>
      </div>
    </div>
  );
}

prepare().then(
  (start) => render(<App start={start} />, document.body),
  (error: unknown) => {
    // A server that was only out of reach must still know the player on the next try.
    if (error instanceof FrayError && error.code === "unauthorized") sessionStorage.removeItem(TOKEN_KEY);
    render(<Failure error={error} />, document.body);
  },
);
