import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LiveDiagram } from "./diagram.tsx";
import type { Link, Sight } from "./link.ts";
import { Timeline } from "./timeline.tsx";

const TABS = ["Timeline", "Tree", "Graph"] as const;

/** The inspected unit's buffs over time, its tree or its graph. */
export function Views({ link, sight: { frame, catalog } }: { link: Link; sight: Sight }): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Timeline");
  const [fit, setFit] = useState(false);
  const [large, setLarge] = useState(false);
  const { inspection, pack, tick } = frame;
  const unit = frame.units.find(({ id }) => id === inspection?.unit);
  const graph = catalog.motion.graphs[catalog.motion.units[unit?.template ?? -1]?.graph ?? -1]?.id;
  const tree = inspection?.tree;

  function body(): JSX.Element {
    if (tab === "Timeline") return <Timeline spans={inspection?.spans ?? []} tick={tick} catalog={catalog} />;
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
        {TABS.map((name) => (
          <button key={name} class="button small" aria-pressed={name === tab} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
        <span class="grow dim cut">{unit?.name}</span>
        {tab !== "Timeline" && (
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
