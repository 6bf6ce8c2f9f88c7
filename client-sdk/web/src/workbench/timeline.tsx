import type { JSX } from "preact";
import { type BuffSpan, TIMELINE_SECONDS } from "../../../../shared/workbench.ts";
import type { Catalog } from "../../../src/index.ts";
import { iconOf } from "../ui/icons.ts";
import { number } from "../ui/words.ts";

/** The share of the width that lies ahead of the present, to show how long each buff has left. */
const AHEAD = 0.3;

export function Timeline({
  spans,
  tick,
  catalog,
}: {
  spans: readonly BuffSpan[];
  tick: number;
  catalog: Catalog;
}): JSX.Element {
  const { tickRate } = catalog;
  const length = TIMELINE_SECONDS * tickRate;
  const start = Math.max(0, tick - length * (1 - AHEAD));
  const share = (at: number): number => Math.max(0, Math.min(100, ((at - start) / length) * 100));
  const between = (from: number, to: number): { left: string; width: string } => ({
    left: `${share(from)}%`,
    width: `${share(to) - share(from)}%`,
  });
  const marks = Array.from(
    { length: TIMELINE_SECONDS / 2 },
    (_, index) => (Math.ceil(start / tickRate / 2) + index) * 2,
  );
  const shown = spans.filter(({ to }) => to === null || to >= start);

  return (
    <div class="timeline" aria-label="Buff timeline">
      <span />
      <div class="track ruler">
        {marks.map((second) => (
          <span key={second} style={{ left: `${share(second * tickRate)}%` }}>
            {second}s
          </span>
        ))}
      </div>
      {shown.length === 0 && <p class="empty">This unit has had no buff lately.</p>}
      {shown.map((span) => {
        const info = catalog.buffs[span.buff];
        const end = span.to ?? Infinity;
        const lasted = span.to === null ? "permanent" : `${number((end - span.from) / tickRate)} s`;
        const facts = [lasted, span.reason, `from ${span.source}`].filter(Boolean).join(", ");
        return (
          <div key={span.id} class={`span ${info?.tags.includes("debuff") ? "harmful" : ""}`} title={facts}>
            <span class="cut">
              {info && (iconOf(info) === info.icon ? `${info.icon} ${info.name}` : info.name)}
              <small class="dim cut">{facts}</small>
            </span>
            <div class="track">
              {end > tick && <i class="ahead" style={between(tick, end)} />}
              {span.stacks.map(({ tick: from, count }, index) => (
                <i
                  key={index}
                  class="held"
                  style={between(from, span.stacks[index + 1]?.tick ?? Math.min(tick, end))}
                >
                  {count > 1 && `×${count}`}
                </i>
              ))}
              {span.pulses.map(
                (at, index) =>
                  at >= start && <i key={index} class="pulse" style={{ left: `${share(at)}%` }} />,
              )}
              <i class="now" style={{ left: `${share(tick)}%` }} />
            </div>
          </div>
        );
      })}
    </div>
  );
}
