import { type JSX, render } from "preact";
import { connect, type FrayClient, FrayError } from "../../../src/index.ts";
import "../ui/theme.css";
import { Problem } from "../ui/parts.tsx";
import { takeToken } from "../ui/token.ts";
import { messageOf } from "../ui/words.ts";
import { App, type Start } from "./app.tsx";
import { guestStorage } from "./guest.ts";
import "./hud.css";
import "./menu.css";
import "./small-screens.css";
import "./friends.css";
import "./world.css";

const TOKEN_KEY = "fray.token";

async function prepare(): Promise<Start> {
  // A server without guests sends its players here with `#token=`.
  const token = takeToken(TOKEN_KEY);
  const storage = await guestStorage();
  const second = storage === sessionStorage;
  const rename = (name?: string): Promise<FrayClient> =>
    connect(undefined, { token, name, ...(second && { storage }) });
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
  return { fray, catalog, battle, choices, note, rename };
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
