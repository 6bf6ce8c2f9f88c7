import { type Content, type Html, html } from "./html.ts";
import { formatNumber } from "./text.ts";

export interface Series {
  name: string;
  /** One for each label. */
  values: readonly number[];
}

export interface Line {
  name: string;
  points: readonly (readonly [x: number, y: number])[];
}

interface AxisLabels {
  xLabel: string;
  yLabel: string;
}

interface Categories {
  labels: readonly string[];
  series: readonly Series[];
}

const COLORS = ["#3b82d6", "#e8853a", "#3aa675", "#c55a9d", "#8a6fd1", "#b8a02a"];
const WIDTH = 880;
const HEIGHT = 280;
const PLOT = { left: 64, right: WIDTH - 24, top: 26, bottom: HEIGHT - 42 };

const colorOf = (index: number): string | undefined => COLORS[index % COLORS.length];
const round = (value: number): number => Math.round(value * 10) / 10;
const finite = (value: number | undefined): number =>
  value !== undefined && Number.isFinite(value) ? value : 0;

interface Scale {
  marks: number[];
  place(value: number): number;
}

/** Maps values to pixels, over a range that holds 0 and is widened to round marks. */
function scaleOf(values: readonly number[], from: number, to: number): Scale {
  const low = values.reduce((least, value) => Math.min(least, finite(value)), 0);
  const high = values.reduce((most, value) => Math.max(most, finite(value)), 0);
  const rough = (high - low || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  return {
    marks: Array.from({ length: steps + 1 }, (_, index) => (first + index) * step),
    place: (value) => round(from + ((finite(value) / step - first) / steps) * (to - from)),
  };
}

function chart(
  label: string,
  series: readonly { name: string }[],
  height: number,
  ...shapes: Content[]
): Html {
  const keys = series.map(
    ({ name }, index) => html`<span><i style="background:${colorOf(index)}"></i>${name}</span>`,
  );
  const legend = keys.length > 1 && html`<p class="legend">${keys}</p>`;
  return html`${legend}<svg role="img" aria-label="${label}" viewBox="0 0 ${WIDTH} ${height}">
      ${shapes}
    </svg>`;
}

function caption(x: number, y: number, anchor: "start" | "middle" | "end", text: string): Html {
  return html`<text x="${round(x)}" y="${round(y)}" text-anchor="${anchor}">${text}</text>`;
}

function bar(box: [x: number, y: number, width: number, height: number], series: number, tip: string): Html {
  const [x, y, width, height] = box.map(round);
  const fill = colorOf(series);
  return html`<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"
    ><title>${tip}</title></rect
  >`;
}

function axes({ xLabel, yLabel }: AxisLabels, y: Scale): Content {
  return [
    caption(0, 12, "start", yLabel),
    caption((PLOT.left + PLOT.right) / 2, HEIGHT - 4, "middle", xLabel),
    y.marks.map((mark) => [
      html`<line x1="${PLOT.left}" x2="${PLOT.right}" y1="${y.place(mark)}" y2="${y.place(mark)}" />`,
      caption(PLOT.left - 8, y.place(mark) + 4, "end", formatNumber(mark)),
    ]),
  ];
}

export function lineChart(options: AxisLabels & { series: readonly Line[] }): Html {
  const all = options.series.flatMap((line) => line.points);
  const x = scaleOf(
    all.map((point) => point[0]),
    PLOT.left,
    PLOT.right,
  );
  const y = scaleOf(
    all.map((point) => point[1]),
    PLOT.bottom,
    PLOT.top,
  );
  const lines = options.series.map(({ points }, index) => {
    const places = points.map((point) => `${x.place(point[0])},${y.place(point[1])}`);
    // Starting twice gives a lone point a length, so that its round cap is drawn.
    const path = [...places.slice(0, 1), ...places].join(" ");
    return html`<polyline points="${path}" stroke="${colorOf(index)}" />`;
  });
  return chart(
    options.yLabel,
    options.series,
    HEIGHT,
    axes(options, y),
    x.marks.map((mark) => caption(x.place(mark), PLOT.bottom + 18, "middle", formatNumber(mark))),
    html`<g fill="none" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">${lines}</g>`,
  );
}

/** Upright bars of values that are not negative, as in a histogram. */
export function columnChart(options: AxisLabels & Categories): Html {
  const { labels, series } = options;
  const y = scaleOf(
    series.flatMap((one) => one.values),
    PLOT.bottom,
    PLOT.top,
  );
  const band = (PLOT.right - PLOT.left) / labels.length;
  const width = (band * 0.84) / series.length;
  const labelEvery = Math.ceil(labels.length / 14);
  const columns = labels.map((label, column) => {
    const left = PLOT.left + band * column;
    const bars = series.map(({ name, values }, index) => {
      const value = finite(values[column]);
      const top = y.place(value);
      const tip = `${name}, ${label}: ${formatNumber(value)}`;
      return bar([left + band * 0.08 + width * index, top, width, PLOT.bottom - top], index, tip);
    });
    return [bars, column % labelEvery === 0 && caption(left + band / 2, PLOT.bottom + 18, "middle", label)];
  });
  return chart(options.yLabel, series, HEIGHT, axes(options, y), columns);
}

/** Level bars of values that are not negative, one row for each label. */
export function barChart({ labels, series, unit = "" }: Categories & { unit?: string }): Html {
  const left = 250;
  const thickness = series.length > 1 ? 13 : 16;
  const band = thickness * series.length + 8;
  const x = scaleOf(
    series.flatMap((one) => one.values),
    left,
    WIDTH - 80,
  );
  const rows = labels.map((label, row) => [
    caption(left - 8, band * (row + 0.5), "end", label.length > 36 ? `${label.slice(0, 35)}…` : label),
    series.map(({ name, values }, index) => {
      const value = finite(values[row]);
      const top = band * row + thickness * index;
      const shown = formatNumber(value) + unit;
      return [
        bar([left, top, x.place(value) - left, thickness - 1], index, `${name}, ${label}: ${shown}`),
        caption(x.place(value) + 6, top + thickness / 2 + 4, "start", shown),
      ];
    }),
  ]);
  return chart(series.map(({ name }) => name).join(", "), series, band * labels.length, rows);
}
