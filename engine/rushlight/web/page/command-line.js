// The command line, with its history and completion.

import { button, byId } from "./dom.js";

const MOST_REMEMBERED = 200;

const form = byId("command-line", HTMLFormElement);
const input = byId("command", HTMLInputElement);
const offered = byId("completions");

/** @type {string[]} */
let history = [];
/** How far back Up has gone, and what was being typed before that. */
let back = 0;
let draft = "";
/** @type {string[]} */
let completions = [];
let chosen = -1;

/** @param {(line: string) => void} send @param {(text: string) => Promise<string[]>} complete */
export function listen(send, complete) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const line = input.value;
    remember([line]);
    input.value = "";
    offer([]);
    send(line);
  });
  input.addEventListener("input", async () => {
    const text = input.value;
    back = 0;
    const found = text.trim() ? await complete(text) : [];
    if (input.value === text) offer(found.filter((line) => line !== text));
  });
  input.addEventListener("keydown", (event) => {
    if (!event.isComposing && press(event)) event.preventDefault();
  });
  input.addEventListener("blur", () => offer([]));
  // Tapping a completion must not take the focus, or a phone would put its keyboard away.
  offered.addEventListener("mousedown", (event) => event.preventDefault());
  // Typing anywhere on the page types here.
  addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    const writes = /^\S$/u.test(key) && !(ctrlKey || metaKey || altKey);
    if (writes && !document.querySelector("dialog[open]")) focus();
  });
}

/** @param {string[]} lines */
export function remember(lines) {
  for (const line of lines) {
    if (line.trim() && line !== history.at(-1)) history.push(line);
  }
  history = history.slice(-MOST_REMEMBERED);
  back = 0;
}

/** @param {boolean} usable */
export function enable(usable) {
  input.disabled = byId("send", HTMLButtonElement).disabled = !usable;
}

/** @param {boolean} shown */
export function show(shown) {
  form.hidden = !shown;
}

export function focus() {
  input.focus({ preventScroll: true });
}

/** Whether the key was used. @param {KeyboardEvent} event */
function press({ key, shiftKey }) {
  if (key === "Tab" && !shiftKey && chosen + 1 < completions.length) choose(chosen + 1);
  else if (key === "Escape") offer([]);
  else if (key === "ArrowUp") recall(back + 1);
  else if (key === "ArrowDown") recall(back - 1);
  else return false;
  return true;
}

/** @param {number} steps */
function recall(steps) {
  if (steps < 0 || steps > history.length) return;
  if (!back) draft = input.value;
  back = steps;
  input.value = steps ? (history.at(-steps) ?? "") : draft;
  offer([]);
}

/** @param {string[]} lines */
function offer(lines) {
  if (!(lines.length || completions.length)) return;
  completions = lines;
  chosen = -1;
  offered.replaceChildren(
    ...lines.map((line, n) =>
      Object.assign(
        button(line, () => choose(n), ""),
        { tabIndex: -1 },
      ),
    ),
  );
}

/** @param {number} index */
function choose(index) {
  offered.children[chosen]?.classList.remove("current");
  chosen = index;
  offered.children[chosen]?.classList.add("current");
  offered.children[chosen]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  input.value = completions[chosen] ?? "";
}
