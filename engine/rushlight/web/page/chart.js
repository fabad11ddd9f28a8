// The explored map. The game lays it out, on a lattice with a room at every third point.

import { shape } from "./dom.js";

const ROOM = { width: 100, height: 50 };
const LANE = 13;
const WINDOW = { width: 396, height: 300 };
const LINE = 14;
const SIGNS = { up: "M0-6 6 4H-6z", down: "M0 6 6-4H-6z", other: "M0-5 5 0 0 5-5 0z" };

/** The whole of it. @param {Drawing} drawing */
export function wholeChart(drawing) {
  const { left, top, width, height } = boundsOf(drawing);
  const chart = drawChart(drawing, new Set(idsOf(drawing)), [left, top, width, height]);
  chart.setAttribute("width", String(width));
  chart.setAttribute("height", String(height));
  chart.style.setProperty("--width", `${width}px`);
  return chart;
}

/** @type {Set<string>} */
let inked = new Set();

/** The part round the hero. What is new since the last time draws itself in.
 * @param {Drawing} drawing */
export function nearbyChart(drawing) {
  const bounds = boundsOf(drawing);
  const [x, y] = place(drawing.rooms.find(({ id }) => id === drawing.here)?.at ?? [0, 0]);
  const left = windowOn(x, WINDOW.width, bounds.left, bounds.width);
  const top = windowOn(y, WINDOW.height, bounds.top, bounds.height);
  const chart = drawChart(drawing, inked, [left, top, WINDOW.width, WINDOW.height]);
  inked = new Set(idsOf(drawing));
  return chart;
}

/** Where a window starts, so that it holds `point` and wastes no room beyond the map.
 * @param {number} point @param {number} size @param {number} start @param {number} length */
function windowOn(point, size, start, length) {
  if (length <= size) return start - (size - length) / 2;
  return Math.max(start, Math.min(start + length - size, point - size / 2));
}

/** @param {Drawing} drawing @param {Set<string>} old @param {number[]} box */
function drawChart(drawing, old, box) {
  /** @param {string} id */
  const age = (id) => (old.has(id) ? "" : " new");
  const ways = drawing.ways.map(({ id, points, explored, secret }) => {
    const d = `M${bends(points)
      .map((point) => place(point).join(" "))
      .join("L")}`;
    if (!explored || secret)
      return shape("path", { class: `way ${secret ? "secret" : "unexplored"}`, d });
    return shape("path", { class: `way${age(id)}`, d, pathLength: 1 });
  });
  const rooms = drawing.rooms.map(({ id, at, name }) => {
    const [x, y] = [-ROOM.width / 2, -ROOM.height / 2];
    const lines = name.map((line, n) =>
      shape("text", { class: age(id), y: 4 + LINE * (n - (name.length - 1) / 2) }, line),
    );
    const walls = shape("rect", { class: `walls${age(id)}`, x, y, ...ROOM, rx: 3, pathLength: 1 });
    return placed(at, id === drawing.here ? "here" : "", walls, ...lines);
  });
  const marks = drawing.marks.map(({ sign, at }) =>
    sign === "lock"
      ? placed(
          at,
          "",
          shape("path", { class: "shackle", d: "M-3-1v-3a3 3 0 0 1 6 0v3" }),
          shape("path", { class: "lock", d: "M-5-2H5v8H-5z" }),
        )
      : placed(at, "", shape("path", { class: "stair", d: SIGNS[sign] })),
  );
  const attributes = { class: "chart", viewBox: box.join(" "), role: "img" };
  return shape(
    "svg",
    { ...attributes, "aria-label": inWords(drawing) },
    ...ways,
    ...rooms,
    ...marks,
  );
}

/** Only the points where a line turns. Lanes are narrower than rooms, so the rest would kink it.
 * @param {Point[]} points */
function bends(points) {
  return points.filter(([x, y], n) => {
    const [from, to] = [points[n - 1], points[n + 1]];
    return !(from && to) || (x - from[0]) * (to[1] - y) !== (y - from[1]) * (to[0] - x);
  });
}

/** @param {Drawing} drawing */
function inWords({ known, here }) {
  const names = new Map(known.map(({ id, name }) => [id, name ?? "Darkness"]));
  const rooms = known.map(({ id, exits }) => {
    const ways = exits.map(({ direction, to, locked }) => {
      return `${direction} ${to ? `to ${names.get(to)}` : "unexplored"}${locked ? " (locked)" : ""}`;
    });
    return `${names.get(id)}${id === here ? " (you are here)" : ""}: ${ways.join(", ") || "no exits"}.`;
  });
  return `Map. ${rooms.join(" ")}`;
}

/** @param {Point} at @param {string} kind @param {SVGElement[]} children */
function placed(at, kind, ...children) {
  return shape("g", { class: kind, transform: `translate(${place(at).join(" ")})` }, ...children);
}

/** @param {Point} point @returns {Point} */
function place([x, y]) {
  return [along(x, ROOM.width), along(y, ROOM.height)];
}

/** Two lanes run between any two rooms. @param {number} point @param {number} size */
function along(point, size) {
  const room = Math.round(point / 3);
  return room * (size + 3 * LANE) + (point - room * 3) * (size / 2 + LANE);
}

/** @param {Drawing} drawing */
function boundsOf({ rooms }) {
  /** @param {0 | 1} axis */
  const furthest = (axis) => Math.max(0, ...rooms.map(({ at }) => at[axis]));
  const [left, top] = place([-2, -2]);
  const [right, bottom] = place([furthest(0) + 2, furthest(1) + 2]);
  return { left, top, width: right - left, height: bottom - top };
}

/** @param {Drawing} drawing */
function idsOf({ rooms, ways }) {
  return [...rooms, ...ways].map(({ id }) => id);
}
