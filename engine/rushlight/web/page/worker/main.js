// Runs the game off the page's thread. No reply leaves here before what it tells of is stored.

import { boot, DownloadFailed } from "./boot.js";
import { Storage, troubleOf } from "./storage.js";

/** `Driver` in web/driver.py.
 * @typedef {object} Driver
 * @property {(name: string, data: string, written: number) => void} load
 * @property {(file: Uint8Array) => void} hold
 * @property {(errand: string) => string} answer
 * @property {() => string} writes
 * @property {() => void} confirm
 * @property {() => string} put_back
 */

/** @type {Driver} */
let driver;
/** Unset where the browser stores nothing. @type {Storage | undefined} */
let storage;
let gameId = "";
let queue = Promise.resolve();

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

addEventListener("message", ({ data }) => {
  queue = queue.then(() => handle(data)).catch(fail);
});

/** @param {ToWorker} message */
async function handle(message) {
  if (message.type === "boot") {
    gameId = message.settings.id;
    driver = await boot(message.settings, message.base, (share) =>
      post({ type: "progress", share }),
    );
  } else if (message.type === "stop storing") {
    storage = undefined;
  } else {
    if (message.file) driver.hold(message.file);
    post({ type: "reply", ...(await answer(message.errand)) });
  }
}

/** @param {Errand} errand @returns {Promise<{reply: string, trouble?: StorageTrouble}>} */
async function answer(errand) {
  const blocked = errand.do === "open" && !(await loadSaves());
  if (errand.do === "delete") {
    try {
      await storage?.delete(errand.save ?? "");
    } catch (error) {
      return { reply: "{}", trouble: troubleOf(error) };
    }
  }
  const reply = driver.answer(JSON.stringify(errand));
  const writes = JSON.parse(driver.writes());
  if (writes.length) {
    try {
      await storage?.write(writes);
    } catch (error) {
      return { reply: driver.put_back(), trouble: troubleOf(error) };
    }
    driver.confirm();
  }
  return blocked ? { reply, trouble: "blocked" } : { reply };
}

/** Whether the browser has storage to give. */
async function loadSaves() {
  let saves;
  try {
    storage = await Storage.open(gameId);
    saves = await storage.load();
  } catch {
    storage = undefined;
    return false;
  }
  for (const [name, { data, written }] of saves) driver.load(name, data, written);
  return true;
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  const cause = error instanceof DownloadFailed ? "download" : "fault";
  const lines = (error instanceof Error ? error.message : String(error)).trim().split("\n");
  post({ type: "failed", cause, detail: lines.at(-1) ?? "" });
}
