// The open question: the foes in sight, and a button for each choice.

import { byId, element, region } from "./dom.js";
import { meter, namedDial, odds } from "./figures.js";

// Labels up to these lengths share a row.
const WORD = 8;
const BRIEF = 32;
// Where the small print starts. The colon of a way out comes before the name of the place.
const ASIDE = / \([^()]*\)$/;
const SMALL_PRINT = /(?<=:|\w{4}\.) | \([^()]*\)$/;

const prompt = byId("prompt");
const question = byId("question");
const choices = byId("choices");
/** @type {string[]} */
let offered = [];

// A long turn can push the choices out of sight, so say that they are there.
const more = byId("more");
new IntersectionObserver(
  (entries) => {
    more.hidden = Boolean(entries.at(-1)?.isIntersecting || prompt.hidden || !offered.length);
  },
  { root: byId("scroll"), rootMargin: "0px 0px 12px" },
).observe(byId("last-choice"));
more.addEventListener("click", () => {
  const scroll = byId("scroll");
  scroll.scrollBy(0, scroll.clientHeight * 0.85);
  prompt.focus({ preventScroll: true });
});

const drawFoes = region("foes", (/** @type {Foe[]} */ foes) =>
  foes.map(({ name, health, max, intent, clock }) =>
    element(
      "li",
      "",
      clock ? namedDial({ ...clock, name }) : meter({ name, value: health, max }),
      intent && element("p", "intent", intent),
    ),
  ),
);

/** @param {View} view */
export function ask({ frame, offers, question: words = "" }) {
  const hadFocus = choices.contains(document.activeElement);
  drawFoes(frame.phase === "ended" ? [] : (frame.scene?.foes ?? []));
  if (question.textContent !== words) question.textContent = words;
  offer(offers ?? frame.choices);
  // From here, Tab reaches the first of the new choices.
  if (hadFocus) prompt.focus({ preventScroll: true });
}

/** @param {(command: string, byMouse: boolean) => void} choose */
export function onChoice(choose) {
  choices.addEventListener("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    const byMouse = event instanceof PointerEvent && event.pointerType === "mouse";
    if (button) choose(button.value, byMouse);
  });
  prompt.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === prompt) choose("", false);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const buttons = [...choices.querySelectorAll("button")];
    const at = buttons.findIndex((button) => button.matches(":focus"));
    buttons.at(at < 0 ? Math.min(step, 0) : (at + step) % buttons.length)?.focus();
    event.preventDefault();
  });
}

/** Buttons that have not changed are left alone, and need no new layout. @param {Choice[]} now */
function offer(now) {
  const buttons = [...choices.children];
  const keys = now.map((choice) => JSON.stringify(choice));
  now.forEach((choice, index) => {
    if (!buttons[index]) choices.append(drawChoice(choice, index));
    else if (keys[index] !== offered[index]) buttons[index].replaceWith(drawChoice(choice, index));
  });
  for (const spare of buttons.slice(now.length)) spare.remove();
  offered = keys;
}

/** @param {Choice} choice @param {number} index */
function drawChoice(choice, index) {
  const { length } = choice.label;
  const [deed, detail] = parted(choice);
  const size =
    length > BRIEF || choice.odds ? "" : length > WORD || choice.default ? "brief" : "word";
  const button = element(
    "button",
    `choice ${size}${choice.default ? " default" : ""}`,
    element(
      "span",
      "",
      choice.heading ? element("b", "", deed) : deed,
      element("small", "", detail),
    ),
    choice.odds && odds(choice.odds),
  );
  button.type = "button";
  button.value = choice.command;
  button.dataset.number = String(index + 1);
  return button;
}

/** What a choice does, and then its small print. @param {Choice} choice */
function parted({ label, heading, kind }) {
  const pause = kind === "move" ? ASIDE : SMALL_PRINT;
  const end = heading && label.startsWith(heading) ? heading.length : label.search(pause);
  return end < 0 ? [label, ""] : [label.slice(0, end), label.slice(end)];
}
