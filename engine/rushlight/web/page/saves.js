// The dialog of saved runs: continuing, watching, downloading, uploading, exporting and deleting.

import { button, byId, element } from "./dom.js";

const LARGEST_UPLOAD = 100 * 1024 * 1024;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const dialog = byId("saves-dialog", HTMLDialogElement);
const message = byId("saves-message");
const picker = byId("upload-file", HTMLInputElement);

export class Saves {
  #engine;

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    byId("new-game").addEventListener("click", () => this.#go({ do: "menu" }));
    byId("upload").addEventListener("click", () => picker.click());
    picker.addEventListener("change", async () => {
      const [file] = picker.files ?? [];
      if (file) await this.#upload(file);
      picker.value = "";
    });
  }

  async open() {
    message.replaceChildren();
    await this.#list();
    if (!dialog.open) dialog.showModal();
  }

  async #list() {
    const { runs = [] } = await this.#engine.ask({ do: "runs" });
    byId("runs").replaceChildren(...runs.map((run) => this.#entry(run)));
  }

  /** @param {RunSummary} run */
  #entry(run) {
    const save = run.path;
    const title = run.fault ? save : `${run.hero || "A new hero"} in ${run.adventure}`;
    const about = [
      run.outcome || run.place,
      run.rules,
      ...run.marks,
      WHEN.format(new Date(run.last_played)),
    ];
    const row = element(
      "div",
      "row",
      !run.fault && button("Continue", () => this.#go({ do: "resume", save })),
      !run.fault && button("Watch replay", () => this.#go({ do: "watch", save })),
      button("Download save", () => this.#download({ do: "download", save })),
      !run.fault && button("Export story", () => this.#export(save, ".html")),
      !run.fault && button("Markdown", () => this.#export(save, ".md")),
      button("Delete", () => this.#confirmDelete(row, save)),
    );
    Object.assign(row, { role: "group", ariaLabel: title });
    const words = run.fault || about.filter(Boolean).join(" · ");
    return element("li", "", element("h3", "", title), element("p", "aside", words), row);
  }

  /** Asks in place, since a frame may not be allowed to call `confirm`.
   * @param {HTMLElement} row @param {string} save */
  #confirmDelete(row, save) {
    /** @param {boolean} sure */
    const answer = async (sure) => {
      if (sure) await this.#engine.ask({ do: "delete", save });
      await this.#list();
      byId("new-game").focus();
    };
    const keep = button("Keep it", () => answer(false));
    row.replaceChildren(
      keep,
      button("Delete it for good", () => answer(true)),
    );
    keep.focus();
  }

  /** Something that leaves the dialog if it works. @param {Errand} errand @param {Uint8Array} [file] */
  async #go(errand, file) {
    const { error, recoverable } = await this.#engine.ask(errand, file);
    if (!error) return dialog.close();
    const mend = () => this.#go({ ...errand, do: "recover" }, file);
    await this.open();
    message.append(element("p", "", error));
    if (recoverable && file) message.append(button("Play on from before the damage", mend));
  }

  /** @param {File} file */
  async #upload(file) {
    if (file.size > LARGEST_UPLOAD) {
      return message.replaceChildren(`${file.name} passes the limit of 100 MB for a save.`);
    }
    const data = await file.arrayBuffer().catch(() => undefined);
    if (!data) return message.replaceChildren(`${file.name} could not be read.`);
    return this.#go({ do: "upload", save: file.name }, new Uint8Array(data));
  }

  /** @param {string} save @param {string} suffix */
  #export(save, suffix) {
    const alone = byId("story-alone", HTMLInputElement).checked;
    return this.#download({ do: "export", save, text: suffix, alone });
  }

  /** @param {Errand} errand */
  async #download(errand) {
    const { download, error = "" } = await this.#engine.ask(errand);
    message.replaceChildren(error);
    if (!download) return;
    const bytes = Uint8Array.from(download.data, (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(element("a"), { href, download: download.name }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  }
}
