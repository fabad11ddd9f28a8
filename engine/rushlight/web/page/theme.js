// The reader's choice of a light or a dark page. early.js applies it on the next visit.

import { byId } from "./dom.js";

const root = document.documentElement;
const toggle = byId("theme");
const system = matchMedia("(prefers-color-scheme: dark)");

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);

function showState() {
  toggle.ariaPressed = String(isDark());
}

toggle.addEventListener("click", () => {
  const dark = !isDark();
  // Going back to what the system has means following it again.
  root.dataset.theme = dark === system.matches ? "" : dark ? "dark" : "light";
  showState();
  try {
    localStorage.setItem("rushlight-theme", root.dataset.theme);
  } catch {
    // Storage is blocked or full, so the choice lasts for this visit.
  }
});
system.addEventListener("change", showState);
showState();
