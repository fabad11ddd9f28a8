// Joins the parts of the page to the game, which runs in a worker and holds every rule.

import { nearbyChart, wholeChart } from "./chart.js";
import * as commandLine from "./command-line.js";
import { byId, element, region } from "./dom.js";
import { Engine, settings } from "./engine.js";
import { sheetCard } from "./figures.js";
import { dismiss, notify } from "./notice.js";
import { showLight, showStanding } from "./panel.js";
import { ask, onChoice } from "./prompt.js";
import { Replay } from "./replay.js";
import { Saves } from "./saves.js";
import { claim } from "./tabs.js";
import "./theme.js";
import { scrollToLatest, showMap, tell } from "./transcript.js";

const ELSEWHERE =
  "This game is open in another tab. Only one can play at a time, and nothing is lost.";
const NOT_STORED =
  "This browser is storing nothing for this page, so your run lasts only as long as the tab. " +
  "To keep it, download it from Saves before you leave.";
const TAKING_BACK = "taking back";
const MAP_DELAY = 60;
const wide = matchMedia("(width >= 56rem)");
const reload = () => location.reload();
const showTitle = region("running-title", (/** @type {string} */ title) => [title]);

const engine = new Engine({ progress, reply: hear, failed });
const saves = new Saves(engine);
const replay = new Replay(engine);
/** @type {View | undefined} */
let view;
let sending = 0;
let mapped = "";
let mapTimer = 0;
let lightTimer = 0;
let lightRuns = false;
/** @type {StorageTrouble | undefined} */
let trouble;

/** @param {number} share */
function progress(share) {
  const bar = byId("progress", HTMLProgressElement);
  bar.value = share * 0.9;
  if (share === 1) byId("loading-words").textContent = "Lighting the torch…";
}

/** @param {"download" | "fault"} cause @param {string} detail */
function failed(cause, detail) {
  const words =
    cause === "download"
      ? "Part of the game failed to download. Check your connection, and try again."
      : `The game has stopped: ${detail}`;
  halt(`${words} Your saved runs are safe.`, { "Try again": reload });
}

/** @param {string} words @param {Record<string, () => void>} actions */
function halt(words, actions) {
  engine.stop();
  byId("loading").hidden = byId("prompt").hidden = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  commandLine.enable(false);
  replay.show(undefined);
  enableTools(undefined);
  notify(words, actions);
}

/** @param {Reply} reply @param {Errand} errand */
function hear(reply, errand) {
  if (reply.view) show(reply.view);
  keepTime(reply.real_light);
  if (reply.notices) notify(reply.notices.join(" "));
  if (reply.error && !byId("saves-dialog", HTMLDialogElement).open) notify(reply.error);
  if (reply.trouble) storageFailed(reply.trouble);
  else if (trouble && errand.do === "send") storageWorks();
  if (reply.view) {
    scrollToLatest();
    dispatchEvent(new CustomEvent("rushlight:frame", { detail: reply.view.frame }));
  }
}

/** @param {View} next */
function show(next) {
  if (!view) commandLine.remember((next.turns ?? []).map((turn) => turn.typed ?? ""));
  view = next;
  byId("loading").hidden = true;
  showTitle(view.title || document.title);
  tell(view);
  ask(view);
  showStanding(view);
  enableTools(view);
  commandLine.enable(true);
  commandLine.show(!view.watching);
  replay.show(view.watching);
  if (view.frame.asks) commandLine.focus();
  chartSoon();
  if (view.turns?.at(-1)?.lines?.some((line) => line.tone === "map")) chartInStory();
}

/** @param {View | undefined} now */
function enableTools(now) {
  const usable = {
    undo: now?.can_undo,
    "open-sheet": now?.hero && now.frame.phase !== "creation",
    "open-map": now?.frame.status?.room,
    "open-saves": now,
  };
  for (const [id, can] of Object.entries(usable)) byId(id, HTMLButtonElement).disabled = !can;
}

/** @param {string} text */
async function send(text) {
  sending += 1;
  await engine.ask({ do: "send", text });
  sending -= 1;
}

/** @param {StorageTrouble} kind */
function storageFailed(kind) {
  if (kind === "clash") return lostToAnotherTab();
  if (kind === "blocked") return playUnstored();
  trouble = kind;
  const cause =
    kind === "full" ? "this browser's storage is full" : "this browser's storage failed";
  notify(
    `That could not be saved, so it has not been done: ${cause}. Everything before it is safe. ` +
      "Make room, or download and delete an old run, and try again.",
    {
      "Show my saves": () => saves.open(),
      "Play on without storing": () => {
        engine.stopStoring();
        trouble = undefined;
        playUnstored();
      },
    },
  );
}

function playUnstored() {
  notify(NOT_STORED);
  addEventListener("beforeunload", (event) => view?.save && event.preventDefault());
}

/** What this tab holds is stale by now, so taking the game back starts it afresh. */
function lostToAnotherTab() {
  const takeBack = () => {
    history.replaceState(TAKING_BACK, "");
    reload();
  };
  halt(ELSEWHERE, { "Play here instead": takeBack });
}

function storageWorks() {
  trouble = undefined;
  dismiss();
}

/** @param {RealLight | undefined} light */
function keepTime(light) {
  showLight(light);
  lightRuns = !!light && !light.paused;
  clearTimeout(lightTimer);
  if (lightRuns) lightTimer = setTimeout(() => engine.ask({ do: "mind" }), 1000);
}

/** The map is drawn after the answer, so that no command waits for it. */
function chartSoon() {
  const { status, scene } = view?.frame ?? {};
  const key = JSON.stringify([view?.save, status?.room, status?.place, scene?.exits]);
  if (key === mapped || !wide.matches || !status?.room) return;
  mapped = key;
  clearTimeout(mapTimer);
  mapTimer = setTimeout(async () => {
    const { chart } = await engine.ask({ do: "chart" });
    if (chart) byId("small-map").replaceChildren(nearbyChart(chart));
  }, MAP_DELAY);
}

async function chartInStory() {
  const { chart } = await engine.ask({ do: "chart" });
  if (chart) showMap(wholeChart(chart));
  scrollToLatest();
}

async function openMap() {
  const { chart } = await engine.ask({ do: "chart" });
  if (!chart) return;
  byId("large-map").replaceChildren(wholeChart(chart));
  byId("map-dialog", HTMLDialogElement).showModal();
  byId("large-map").querySelector(".here")?.scrollIntoView({ block: "center", inline: "center" });
}

async function openSheet() {
  const { sheet } = await engine.ask({ do: "sheet" });
  byId("sheet").replaceChildren(sheet ? sheetCard(sheet) : element("p", "", "No hero yet."));
  byId("sheet-dialog", HTMLDialogElement).showModal();
}

/** @param {boolean} steal */
async function begin(steal) {
  if (!(await claim(settings.id, steal, lostToAnotherTab))) {
    byId("loading").hidden = true;
    return notify(ELSEWHERE, { "Play here instead": () => begin(true) });
  }
  if (steal) dismiss();
  await engine.ask({
    do: "open",
    options: Object.fromEntries(new URLSearchParams(location.search)),
  });
  // A phone would raise its keyboard, and a frame would pull the page round it along.
  if (matchMedia("(pointer: fine)").matches && document.hasFocus()) commandLine.focus();
  keepOffline();
}

async function keepOffline() {
  try {
    await navigator.serviceWorker.register("sw.js");
  } catch {
    // Plain http and some private windows allow none. The game still plays online.
  }
}

commandLine.listen(
  send,
  async (text) => (await engine.ask({ do: "complete", text })).completions ?? [],
);
onChoice((command, byMouse) => {
  if (sending) return; // a second click on buttons that are about to change
  if (byMouse) commandLine.focus();
  send(command);
});
byId("undo").addEventListener("click", () => send("undo"));
byId("open-sheet").addEventListener("click", openSheet);
byId("open-map").addEventListener("click", openMap);
byId("small-map").addEventListener("click", openMap);
byId("open-saves").addEventListener("click", () => saves.open());
byId("earlier").addEventListener("click", () =>
  engine.ask({ do: "watch", save: view?.save ?? "" }),
);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}
wide.addEventListener("change", chartSoon);
// Time away from the game does not burn the light.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && lightRuns) engine.ask({ do: "pause" });
});
begin(history.state === TAKING_BACK);
history.replaceState(null, "");
