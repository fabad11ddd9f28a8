// The open question: the foes in sight, and a button for each choice.

import { byId, element, region } from "./dom.js";
import { meter, odds } from "./figures.js";

// Labels up to these lengths share a row.
const WORD = 8;
const BRIEF = 32;

const prompt = byId("prompt");
const question = byId("question");
const choices = byId("choices");

const drawFoes = region("foes", (/** @type {Foe[]} */ foes) =>
  foes.map(({ name, health, max, intent }) =>
    element(
      "li",
      "",
      meter({ name, value: health, max }),
      intent && element("p", "intent", intent),
    ),
  ),
);

/** @param {View} view */
export function ask({ frame, offers, question: words = "" }) {
  const hadFocus = choices.contains(document.activeElement);
  drawFoes(frame.phase === "ended" ? [] : (frame.scene?.foes ?? []));
  question.textContent = words;
  choices.replaceChildren(...(offers ?? frame.choices).map(drawChoice));
  // The button that had the focus is gone. From here, Tab reaches the first of the new ones.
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

/** @param {Choice} choice @param {number} index */
function drawChoice(choice, index) {
  const { length } = choice.label;
  const size =
    length > BRIEF || choice.odds ? "" : length > WORD || choice.default ? "brief" : "word";
  const button = element(
    "button",
    `choice ${size}${choice.default ? " default" : ""}`,
    element("span", "", choice.label),
    choice.odds && odds(choice.odds),
  );
  button.type = "button";
  button.value = choice.command;
  button.dataset.number = String(index + 1);
  return button;
}
