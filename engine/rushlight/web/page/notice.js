// A message above the story, about the browser or the save and not the game.

import { button, byId, element } from "./dom.js";

const notice = byId("notice");

/** @param {string} words @param {Record<string, () => void>} actions By their labels. */
export function notify(words, actions = { Dismiss: dismiss }) {
  const buttons = Object.entries(actions).map(([label, act]) => button(label, act));
  notice.replaceChildren(element("p", "", words), element("div", "row", ...buttons));
}

export function dismiss() {
  if (notice.contains(document.activeElement)) byId("prompt").focus({ preventScroll: true });
  notice.replaceChildren();
}
