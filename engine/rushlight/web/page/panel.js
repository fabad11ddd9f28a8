// What stays in view: the torch, the hero's vital numbers, clocks and the pack.

import { byId, element, region, shape } from "./dom.js";
import { dial, meter } from "./figures.js";

const FLAME =
  "M1-36c0 10 11 15 11 25C12-4 7 1 0 1s-12-5-12-12c0-5 3-8 4-12 1 3 2 4 4 5 1-7 1-12 5-18z";
const HEART = "M0-19c1 5 6 7 6 13 0 4-3 7-6 7s-6-3-6-7c0-5 4-7 6-13z";
// Below this share of a light, the dark starts to close in on the page.
const GUTTERING = 0.25;

const panel = byId("panel");
const torch = byId("torch");
const main = byId("scroll").parentElement;
torch.append(drawTorch());

/** @param {string} id */
const words = (id) => region(id, (/** @type {string} */ text) => [text]);
const draw = {
  name: words("hero-name"),
  light: words("light"),
  place: words("place"),
  time: words("time"),
  ivory: words("ivory"),
  vitals: region("vitals", (/** @type {Meter[]} */ vitals) => vitals.map(meter)),
  conditions: region("conditions", (/** @type {string[]} */ names) =>
    names.map((name) => element("li", "", name)),
  ),
  clocks: region("clocks", (/** @type {Meter[]} */ clocks) => clocks.map(drawClock)),
  pack: region("pack", (/** @type {NonNullable<Status["inventory"]>} */ piles) =>
    piles.map(({ name, count }) =>
      element("li", "", name, count > 1 && element("span", "count", ` ×${count}`)),
    ),
  ),
};

/** @type {Status} */
let status = {};
let gloom = "0";

/** @param {View} view */
export function showStanding({ frame, hero = "" }) {
  status = frame.status ?? {};
  panel.hidden = !frame.status || frame.phase === "creation";
  byId("nearby").hidden = !status.room;
  draw.name(hero || "Your hero");
  draw.place(status.place || "Map");
  draw.time(status.time || `Round ${status.round ?? 0}`);
  draw.ivory(`${status.ivory ?? 0} ivory`);
  draw.vitals(status.vitals ?? []);
  draw.conditions(status.conditions ?? []);
  draw.clocks(status.clocks ?? []);
  draw.pack(status.inventory ?? []);
}

/** @param {RealLight} [real] Given where the wall clock burns the light. */
export function showLight(real) {
  const minutes = real ? real.seconds / 60 : (status.light ?? 0);
  const left = minutes && Math.min(1, minutes / (status.light_full || minutes));
  torch.classList.toggle("out", !minutes);
  torch.style.setProperty("--left", minutes ? left.toFixed(2) : "0.3");
  draw.light(lightInWords(minutes, real));
  const failing = minutes ? Math.max(0, 1 - left / GUTTERING) * 0.7 : 0;
  const now = status.dark ? "1" : failing.toFixed(1);
  if (now !== gloom) main?.style.setProperty("--gloom", now);
  gloom = now;
}

/** @param {number} minutes @param {RealLight} [real] */
function lightInWords(minutes, real) {
  if (!minutes) return status.dark ? "In the dark" : "No light burning";
  if (!real) return `Light for ${minutes} ${minutes === 1 ? "minute" : "minutes"}`;
  const clock = `${Math.floor(minutes)}:${String(real.seconds % 60).padStart(2, "0")}`;
  return `Light for ${clock}${real.paused ? ", paused" : ""}`;
}

/** @param {Meter} clock */
function drawClock(clock) {
  const figure = element("span", "figure", `${clock.value} of ${clock.max}`);
  const name = element("span", "name", clock.name, " ");
  return Object.assign(element("li", "", dial(clock), element("span", "", name, figure)), {
    title: clock.name,
  });
}

function drawTorch() {
  const halo = shape(
    "radialGradient",
    { id: "halo" },
    shape("stop", { offset: 0, "stop-color": "#ffb347", "stop-opacity": 0.55 }),
    shape("stop", { offset: 1, "stop-color": "#ff9a2e", "stop-opacity": 0 }),
  );
  const flame = shape(
    "g",
    { class: "flame" },
    shape("path", { class: "outer", d: FLAME }),
    shape("path", { class: "inner", d: HEART }),
  );
  return shape(
    "svg",
    { viewBox: "-32 -40 64 124", "aria-hidden": "true" },
    halo,
    shape("path", { class: "burnt", d: "M-4.5 76V4h9v72" }),
    shape("path", { class: "haft", d: "M-4.5 4h9l-1 72h-7z" }),
    shape("path", { class: "bracket", d: "M-8 74h16l-2 5H-6zM-13 80h26v2.5h-26z" }),
    shape(
      "g",
      { class: "head" },
      shape("g", { class: "fire" }, shape("circle", { class: "halo", cy: -12, r: 40 }), flame),
      shape("path", { class: "smoke", d: "M0-3c-6-7 5-11 0-17s3-9 1-13" }),
      shape("path", { class: "wrap", d: "M-7 0H7L5 10H-5z" }),
    ),
  );
}
