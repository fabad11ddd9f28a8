// The story so far.

import { byId, element } from "./dom.js";
import { settings } from "./engine.js";
import { dial, die, sheetCard } from "./figures.js";

// Older turns leave the page, so that a long run draws as fast as a short one.
const MOST_TURNS = 120;
const MARGIN = 12;
// A tone from someone else's save must not become just any class.
const TONES = new Set("things exits foe speech roll good bad omen light hint".split(" "));

const scroll = byId("scroll");
const transcript = byId("transcript");
const earlier = byId("earlier");
let adventure = "";
let views = 0;

// A phone's keyboard, a notice or a late font must not push the prompt away.
new ResizeObserver(scrollToLatest).observe(scroll);
document.fonts.addEventListener("loadingdone", scrollToLatest);

/** @param {View} view */
export function tell(view) {
  const turns = view.turns ?? [];
  views += 1;
  adventure = view.adventure || adventure;
  // A screen reader should not be read a whole recalled run, nor a replay that is being skimmed.
  transcript.ariaLive = turns.length > 1 ? "off" : "polite";
  if (view.afresh) {
    transcript.replaceChildren();
    earlier.hidden = !view.earlier;
  }
  transcript.append(...turns.map(drawTurn));
  if (turns.length === 1) transcript.lastElementChild?.classList.add("fresh");
  while (transcript.childElementCount > MOST_TURNS) {
    transcript.firstElementChild?.remove();
    earlier.hidden = false;
  }
}

/** Shows as much of the prompt as it can without losing the start of the latest turn.
 * A visit that starts a run leaves the cover in view. */
export function scrollToLatest() {
  const latest = transcript.lastElementChild;
  const opening = views <= 1 && transcript.childElementCount <= 1;
  if (opening || !(latest instanceof HTMLElement)) scroll.scrollTop = 0;
  else scroll.scrollTop = latest.offsetTop + MARGIN;
}

/** Puts a drawing in the place of the latest turn's map in words. @param {Element} chart */
export function showMap(chart) {
  transcript.lastElementChild?.querySelector(".map")?.replaceChildren(chart);
}

/** @param {Turn} turn */
function drawTurn({ typed, chose = typed, lines = [], stakes, error, room = "" }) {
  const lastRoom = lines.findLast((line) => line.tone === "room");
  return element(
    "div",
    "turn",
    chose && element("p", "typed", element("span", "unseen", "You: "), chose),
    ...lines.flatMap((line) =>
      line === lastRoom ? [drawLine(line), picture(room)].flat() : drawLine(line),
    ),
    stakes && element("div", "stakes", ...stakes.split("\n").map(drawStake)),
    error && element("p", "refusal", error),
  );
}

/** The game indents what stands under a heading. @param {string} line */
function drawStake(line) {
  return line.trim() && element("p", line.startsWith(" ") ? "under" : "", line.trim());
}

/** @param {Line} line */
function drawLine(line) {
  const { tone, text } = line;
  if (line.sheet) return sheetCard(line.sheet);
  if (line.clock) return element("p", tone, dial(line.clock), text);
  if (line.dice) return element("p", "roll", ...withDice(text, line.dice));
  if (tone === "title" || tone === "room") return element("h2", tone, text);
  if (tone === "map") return element("div", tone, text);
  const kind = TONES.has(tone) ? tone : "text";
  const paragraphs = tone === "hint" ? [text] : text.split("\n\n");
  return paragraphs.map((words) => element("p", kind, words));
}

/** Each die stands where the text shows its face in brackets.
 * @param {string} text @param {NonNullable<Line["dice"]>} dice */
function withDice(text, dice) {
  const letters = [...text]; // offsets count code points
  let from = 0;
  const parts = dice.flatMap(({ face, sides, at }, order) => {
    const words = letters.slice(from, at).join("");
    from = at + `[${face}]`.length;
    return [words, die(face, sides, order)];
  });
  return [...parts, letters.slice(from).join("")];
}

/** @param {string} room */
function picture(room) {
  const rooms = Object.hasOwn(settings.pictures, adventure) ? settings.pictures[adventure] : {};
  const found = rooms && Object.hasOwn(rooms, room) && rooms[room];
  if (!found) return null;
  const image = Object.assign(element("img"), { src: found.src, alt: found.alt });
  const figure = element("figure", "picture", image);
  image.addEventListener("error", () => figure.remove());
  image.addEventListener("load", () => {
    if (figure.parentElement === transcript.lastElementChild) scrollToLatest();
  });
  return figure;
}
