// The controls of the replay viewer. They take the place of the command line.

import { byId } from "./dom.js";

const controls = byId("replay");
const slider = byId("replay-at", HTMLInputElement);
const play = byId("replay-play", HTMLButtonElement);
const fight = byId("replay-fight", HTMLButtonElement);
const speed = byId("replay-speed", HTMLSelectElement);

export class Replay {
  #engine;
  /** @type {Watching | undefined} */
  #now;
  #playing = false;
  #seeking = false;
  #timer = 0;

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    /** @type {Record<string, () => void>} */
    const buttons = {
      "replay-back": () => this.#seek(slider.valueAsNumber - 1),
      "replay-on": () => this.#seek(slider.valueAsNumber + 1),
      "replay-fight": () => this.#seek(this.#now?.next_fight ?? slider.valueAsNumber),
      "replay-play": () => this.#toggle(),
      "replay-branch": () => engine.ask({ do: "branch" }),
      "replay-leave": () => engine.ask({ do: "leave" }),
    };
    for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
    slider.addEventListener("input", () => this.#seek(slider.valueAsNumber));
  }

  /** @param {Watching | undefined} watching */
  show(watching) {
    if (!(watching || this.#now)) return;
    const entering = !this.#now;
    this.#now = watching;
    controls.hidden = !watching;
    this.#setPlaying(this.#playing && !!watching && watching.at < watching.last);
    if (!watching) return byId("prompt").focus({ preventScroll: true });
    slider.max = String(watching.last);
    if (!this.#seeking) slider.valueAsNumber = watching.at;
    fight.ariaDisabled = String(watching.next_fight === null);
    byId("replay-place").textContent = `${watching.at} of ${watching.last}`;
    if (entering) play.focus();
  }

  async #toggle() {
    const playing = !this.#playing;
    if (playing && this.#now?.at === this.#now?.last) await this.#seek(0);
    this.#setPlaying(playing);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    play.textContent = playing ? "Pause" : "Play";
    clearTimeout(this.#timer);
    if (!(playing && this.#now)) return;
    const { at, pause } = this.#now;
    const next = () => this.#engine.ask({ do: "go", at: at + 1 });
    this.#timer = setTimeout(next, (1000 * pause) / Number(speed.value));
  }

  /** A dragged slider asks only for where it has got to. @param {number} at */
  async #seek(at) {
    this.#setPlaying(false);
    slider.valueAsNumber = at;
    if (this.#seeking) return;
    this.#seeking = true;
    while (this.#now && this.#now.at !== slider.valueAsNumber) {
      const { view } = await this.#engine.ask({ do: "go", at: slider.valueAsNumber });
      if (!view) break;
    }
    this.#seeking = false;
  }
}
