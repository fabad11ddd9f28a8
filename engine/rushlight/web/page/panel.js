// What stays in view: the torch, the hero's vital numbers, clocks, companions and the pack.

import { byId, element, region } from "./dom.js";
import { meter, namedDial } from "./figures.js";

// Below this share of a light, the dark starts to close in on the page.
const GUTTERING = 0.25;

const panel = byId("panel");
const torch = byId("torch");
const gloom = byId("gloom");

/** @param {string} id */
const words = (id) => region(id, (/** @type {string} */ text) => [text]);
const draw = {
  name: words("hero-name"),
  light: words("light"),
  place: words("place"),
  time: words("time"),
  hour: words("hour"),
  ivory: words("ivory"),
  hands: words("hands"),
  party: region("party", (/** @type {Companion[]} */ party) => party.map(drawCompanion)),
  vitals: region("vitals", (/** @type {Meter[]} */ vitals) => vitals.map(meter)),
  conditions: region("conditions", (/** @type {string[]} */ names) =>
    names.map((name) => element("li", "", name)),
  ),
  clocks: region("clocks", (/** @type {Meter[]} */ clocks) =>
    clocks.map((clock) => element("li", "", namedDial(clock))),
  ),
  pack: region("pack", (/** @type {NonNullable<Status["inventory"]>} */ piles) =>
    piles.map(({ name, count }) =>
      element("li", "", name, count > 1 && element("span", "count", ` ×${count}`)),
    ),
  ),
};

/** @type {Status} */
let status = {};

/** @param {View} view */
export function showStanding({ frame, hero = "" }) {
  status = frame.status ?? {};
  panel.hidden = !frame.status || frame.phase === "creation";
  byId("nearby").hidden = !status.room;
  draw.name(hero || "Your hero");
  draw.place(status.place || "Map");
  draw.time(status.time || `Round ${status.round ?? 0}`);
  draw.hour(status.time ?? "");
  draw.ivory(`${status.ivory ?? 0} ivory`);
  draw.hands(status.room && status.hands?.length ? `In hand: ${status.hands.join(" and ")}` : "");
  draw.vitals(status.vitals ?? []);
  draw.party(status.party ?? []);
  draw.conditions(status.conditions ?? []);
  draw.clocks(status.clocks ?? []);
  draw.pack((status.inventory ?? []).toSorted((a, b) => a.name.localeCompare(b.name)));
}

/** @param {RealLight} [real] Given where the wall clock burns the light. */
export function showLight(real) {
  const minutes = real ? real.seconds / 60 : (status.light ?? 0);
  const left = minutes && Math.min(1, minutes / (status.light_full || minutes));
  torch.classList.toggle("out", !minutes);
  torch.style.setProperty("--left", minutes ? left.toFixed(2) : "0.3");
  draw.light(lightInWords(minutes, real));
  const failing = minutes ? Math.max(0, 1 - left / GUTTERING) * 0.7 : 0;
  gloom.style.opacity = status.dark ? "1" : failing.toFixed(1);
}

/** @param {number} minutes @param {RealLight} [real] */
function lightInWords(minutes, real) {
  if (!status.room) return "In town";
  if (!minutes) return status.dark ? "In the dark" : "No light burning";
  if (!real) return `Light for ${minutes} ${minutes === 1 ? "minute" : "minutes"}`;
  const clock = `${Math.floor(minutes)}:${String(real.seconds % 60).padStart(2, "0")}`;
  return `${clock} of light${real.paused ? ", paused" : ""}`;
}

/** A hireling has no health to show. @param {Companion} companion */
function drawCompanion({ name, health, doing, down, conditions }) {
  return element(
    "li",
    down ? "down" : "",
    health ? meter({ ...health, name }) : element("p", "name", name),
    element("p", "doing", [...conditions, down ? doing : `Orders: ${doing}`].join(". ")),
  );
}
