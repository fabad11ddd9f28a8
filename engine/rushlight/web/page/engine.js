// The page's end of the worker.

import { byId } from "./dom.js";

/** @type {Settings} */
export const settings = JSON.parse(byId("settings").textContent ?? "");

/** @typedef {object} Listener
 * @property {(share: number) => void} progress
 * @property {(reply: Reply, errand: Errand) => void} reply Hears every reply, before its asker does.
 * @property {(cause: "download" | "fault", detail: string) => void} failed
 */

export class Engine {
  #worker = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });
  /** Replies come in the order of asking. @type {[Errand, (reply: Reply) => void][]} */
  #waiting = [];

  /** @param {Listener} listener */
  constructor(listener) {
    this.#worker.onerror = (event) =>
      listener.failed(event.message ? "fault" : "download", event.message ?? "");
    this.#worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if (data.type === "progress") listener.progress(data.share);
      else if (data.type === "failed") listener.failed(data.cause, data.detail);
      else {
        const reply = { ...JSON.parse(data.reply), trouble: data.trouble };
        const [errand, resolve] = this.#waiting.shift() ?? [];
        resolve?.(reply); // its asker wakes only after the listener, even one that throws
        if (errand) listener.reply(reply, errand);
      }
    };
    this.#post({ type: "boot", settings, base: location.href });
  }

  /** @param {Errand} errand @param {Uint8Array} [file] @returns {Promise<Reply>} */
  ask(errand, file) {
    this.#post({ type: "ask", errand, file });
    return new Promise((resolve) => this.#waiting.push([errand, resolve]));
  }

  stopStoring() {
    this.#post({ type: "stop storing" });
  }

  stop() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.#worker.postMessage(message);
  }
}
