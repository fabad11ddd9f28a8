// Numbers drawn as things: dice, clocks, gauges, odds and the sheet.

import { element, shape } from "./dom.js";

// Each face's pips, as places on a grid of three by three.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
/** The outline of each die, and the edges inside it. @type {Record<number, [string, string]>} */
const SOLIDS = {
  4: ["M16 0 33 29H-1z", ""],
  8: ["M16 0 32 16 16 32 0 16z", ""],
  10: ["M16 0 31 14v6L16 32 1 20v-6z", "M16 0 6 20l10 6 10-6zM1 20h5m20 0h5M16 26v6"],
  12: ["M16 0 32 12l-6 19H6L0 12z", ""],
  20: ["M16-1 31 7.5v17L16 33 1 24.5v-17z", "M16 3 29 25H3z"],
};
const SQUARE = "M7 2h18q5 0 5 5v18q0 5-5 5H7q-5 0-5-5V7q0-5 5-5z";
const MOST_WEDGES = 24;

/** @param {number} face @param {number} sides @param {number} order */
export function die(face, sides, order) {
  const [outline, facets] = SOLIDS[sides] ?? [SQUARE, ""];
  const pips = sides === 6 ? [...(PIPS[face] ?? "")].map(Number) : [];
  const picture = shape(
    "svg",
    { viewBox: "0 0 32 32", "aria-hidden": "true" },
    shape("path", { class: "body", d: outline }),
    facets && shape("path", { class: "facets", d: facets }),
    ...pips.map((n) =>
      shape("circle", { cx: 9 + (n % 3) * 7, cy: 9 + Math.floor(n / 3) * 7, r: 2.5 }),
    ),
    !pips.length && shape("text", { x: 16, y: sides === 4 ? 25 : 21 }, String(face)),
  );
  const made = element("span", face === sides ? "die highest" : "die", picture);
  made.role = "img";
  made.ariaLabel = String(face);
  made.style.setProperty("--order", String(Math.min(order, 8)));
  return made;
}

/** @param {Meter} clock */
export function dial({ value, max }) {
  const segments = Math.max(1, Math.min(max ?? 1, 360));
  /** @param {number} n */
  const rim = (n) => {
    const angle = (2 * Math.PI * n) / segments;
    return `${(16.5 * Math.sin(angle)).toFixed(2)} ${(-16.5 * Math.cos(angle)).toFixed(2)}`;
  };
  const wedges = Array.from({ length: segments }, (_, n) => {
    // Two arcs, since one cannot make the whole circle of a one-segment clock.
    const arcs = [n + 0.5, n + 1].map((to) => `A16.5 16.5 0 0 1 ${rim(to)}`).join("");
    return shape("path", { class: n < value ? "filled" : "", d: `M0 0L${rim(n)}${arcs}z` });
  });
  const kind = segments > MOST_WEDGES ? "dial fine" : "dial";
  const attributes = { class: kind, viewBox: "-20 -20 40 40", "aria-hidden": "true" };
  return shape("svg", attributes, ...wedges, shape("circle", { r: 18.5 }));
}

/** @param {Meter} clock */
export function namedDial(clock) {
  const figure = element("span", "figure", `${clock.value} of ${clock.max}`);
  const name = element("span", "name", clock.name, " ");
  return element("div", "named-dial", dial(clock), element("span", "", name, figure));
}

/** @param {Meter} meter */
export function meter({ name, value, max, fills }) {
  const share = max ? Math.max(0, Math.min(1, value / max)) : 0;
  const dire = max && (fills ? 1 - share : share) <= 0.25;
  const gauge = element("span", "gauge", element("span"));
  gauge.style.setProperty("--share", String(share));
  return element(
    "div",
    `meter${fills ? " fills" : ""}${dire ? " dire" : ""}`,
    element("span", "name", name, " "),
    element("span", "figure", element("b", "", String(value)), max ? `/${max}` : ""),
    max ? gauge : null,
  );
}

/** A bar of every outcome, from best to worst. @param {Record<string, number>} chances */
export function odds(chances) {
  const outcomes = Object.entries(chances);
  const parts = outcomes.map(([name, chance], rank) => {
    const part = element("span", gradeOf(rank, outcomes.length));
    part.style.setProperty("--chance", String(chance));
    part.title = `${name}: ${Math.round(chance * 100)}%`;
    return chance > 0 && part;
  });
  const bar = element("span", "odds", ...parts);
  bar.ariaHidden = "true"; // the label or the stakes give the same figures in words
  return bar;
}

/** @param {number} rank @param {number} count */
function gradeOf(rank, count) {
  if (rank === 0) return count > 3 ? "best" : "good";
  if (rank === count - 1) return "bad";
  return rank === 1 && count > 3 ? "good" : "mixed";
}

/** @param {Sheet} sheet */
export function sheetCard({ title, rows, vitals = [] }) {
  const gauges = vitals.filter((vital) => vital.max);
  const rest = rows.filter(([label]) => !gauges.some((vital) => vital.name === label));
  const entries = rest.flatMap(([label, text]) => [
    element("dt", "", label),
    element("dd", "", text),
  ]);
  return element(
    "div",
    "sheet",
    element("h2", "", title),
    element("div", "vitals", ...gauges.map(meter)),
    element("dl", "", ...entries),
  );
}
