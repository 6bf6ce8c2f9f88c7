import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { LiveDiagram } from "./diagram.tsx";
import type { Link, Sight } from "./link.ts";
import { Timeline } from "./timeline.tsx";

const TABS = ["Timeline", "Tree", "Graph", "Script", "Record"] as const;

function ReplayRecord({ link, take }: { link: Link; take: number }): JSX.Element {
  const [text, setText] = useState("");
  useEffect(() => void link.ask("record", {}).then(setText, link.report), [link, take]);
  return <pre aria-label="Record">{text}</pre>;
}

/** The inspected unit's buffs over time, its tree or its graph; the encounter's tree; or what a replay has on record. */
export function Views({ link, sight: { frame, catalog } }: { link: Link; sight: Sight }): JSX.Element {
  const [chosen, setTab] = useState<(typeof TABS)[number]>("Timeline");
  const [fit, setFit] = useState(false);
  const [large, setLarge] = useState(false);
  const { inspection, pack, tick, replay, take } = frame;
  const tabs = TABS.filter((name) => (name !== "Record" || replay) && (name !== "Script" || frame.mode.tree));
  const tab = tabs.includes(chosen) ? chosen : "Timeline";
  const unit = frame.units.find(({ id }) => id === inspection?.unit);
  const graph = catalog.motion.graphs[catalog.motion.units[unit?.template ?? -1]?.graph ?? -1]?.id;
  const tree = tab === "Script" ? frame.mode.tree : inspection?.tree;

  function body(): JSX.Element {
    if (tab === "Timeline") return <Timeline spans={inspection?.spans ?? []} tick={tick} catalog={catalog} />;
    if (tab === "Record") return <ReplayRecord link={link} take={take} />;
    if (tab === "Graph") {
      if (!graph) return <p class="empty">This unit has no action graph. Pick another.</p>;
      return (
        <LiveDiagram
          key={tab}
          {...{ link, pack, fit }}
          kind="graph"
          id={graph}
          states={{ [unit?.clip ?? ""]: "running" }}
        />
      );
    }
    if (!tree)
      return (
        <p class="empty">No tree is playing this unit. Pick another, or an encounter from the top bar.</p>
      );
    return (
      <>
        <LiveDiagram key={tab} {...{ link, pack, fit }} kind="tree" id={tree.id} states={tree.states} />
        <footer class="verdicts">
          <p class="good cut">{tree.path.join(" › ") || "Nothing is running"}</p>
          {tree.declined.map(({ label, reason }, index) => (
            <p key={index} class="cut" title={reason}>
              {label} <span class="dim">{reason}</span>
            </p>
          ))}
        </footer>
      </>
    );
  }

  return (
    <section class={`pane views ${large ? "large" : ""}`}>
      <header class="row">
        {tabs.map((name) => (
          <button key={name} class="button small" aria-pressed={name === tab} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
        <span class="grow dim cut">{tab === "Script" ? frame.encounter : unit?.name}</span>
        {tab !== "Timeline" && tab !== "Record" && (
          <button class="button small" aria-pressed={fit} onClick={() => setFit(!fit)}>
            Fit
          </button>
        )}
        <button class="button small" aria-pressed={large} onClick={() => setLarge(!large)}>
          Enlarge
        </button>
      </header>
      {body()}
    </section>
  );
}
