import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import "../ui/theme.css";
import { useRefresh } from "../ui/hooks.ts";
import { Problem } from "../ui/parts.tsx";
import { takeToken } from "../ui/token.ts";
import { messageOf } from "../ui/words.ts";
import { Console } from "./console.tsx";
import { DraftFiles } from "./draft.ts";
import { Files } from "./files.tsx";
import { Ground } from "./ground.tsx";
import { Inspector } from "./inspector.tsx";
import { Link } from "./link.ts";
import { Toolbar } from "./toolbar.tsx";
import { Views } from "./views.tsx";
import "./workbench.css";
import "./views.css";

const TOKEN_KEY = "fray.workbench";

function Workbench({ link, draft }: { link: Link; draft: DraftFiles }): JSX.Element {
  useRefresh(12);
  const [open, setOpen] = useState("");
  const { sight } = link;

  async function saveScenario(): Promise<void> {
    const name = `recorded-${new Date().toISOString().slice(0, 19).replace(/\D/g, "")}`;
    await draft.send();
    if (!draft.result.applied)
      throw new Error("The draft is not applied, so the ground shows an earlier one. Mend it, then save.");
    draft.write(`${name}.yaml`, await link.ask("scenario", { name }));
    setOpen(`${name}.yaml`);
  }

  return (
    <div class={`workbench ${sight.frame.whatIf ? "imagined" : ""}`}>
      <Toolbar link={link} sight={sight} onSaveScenario={() => void saveScenario().catch(link.report)} />
      <Files draft={draft} frame={sight.frame} open={open} onOpen={setOpen} />
      <Console link={link} />
      <Ground link={link} sight={sight} />
      <Views link={link} sight={sight} />
      <Inspector link={link} sight={sight} />
      <Problem text={link.problem} />
    </div>
  );
}

function Gate({ problem = "", opening = false }: { problem?: string; opening?: boolean }): JSX.Element {
  return (
    <form
      class="panel gate"
      onSubmit={(event) => {
        event.preventDefault();
        if (opening) return;
        sessionStorage.setItem(TOKEN_KEY, String(new FormData(event.currentTarget).get("token")).trim());
        void start();
      }}
    >
      <h1>Fray workbench</h1>
      <p>
        Open the link that the server printed when it started, or paste a token from{" "}
        <code>fray token --role gm</code>.
      </p>
      <Problem text={problem} />
      <div class="row">
        <input class="grow" name="token" type="password" aria-label="Token" required autofocus />
        <button class="button primary" disabled={opening}>
          {opening ? "Opening…" : "Open"}
        </button>
      </div>
    </form>
  );
}

async function start(): Promise<void> {
  const replay = new URLSearchParams(location.hash.slice(1)).get("replay");
  const token = takeToken(TOKEN_KEY);
  if (!token) return render(<Gate />, document.body);
  // A second ground would take the edits while the first was shown.
  render(<Gate opening />, document.body);
  try {
    const link = await Link.open(token);
    const draft = await DraftFiles.open(link);
    if (replay) link.tell("replay", { id: replay });
    render(<Workbench link={link} draft={draft} />, document.body);
  } catch (error) {
    render(<Gate problem={messageOf(error)} />, document.body);
  }
}

window.addEventListener("hashchange", () => location.reload());
void start();
