/** The page's side of the web worker, and the line that tells its state. */
import { createElement, setText } from "../../common/dom.js";
import { decodePayload } from "../../protocol/codec.js";

const DOWNLOAD_SHARE = 0.8; // of the progress bar; starting Python is the rest

export class Engine {
  /** @type {"loading" | "ready" | "failed"} */
  state = "loading";
  failure = "";
  #text = createElement("span", { role: "status" });
  #bar = createElement("progress", { max: 1, value: 0, "aria-label": "Loading the engine" });
  root = createElement("div", { class: "lab-engine-status" }, this.#text, this.#bar);
  #note = "";
  /** @type {Worker | undefined} */
  #worker;

  /**
   * @param {Protocol.SiteManifest} manifest
   * @param {(update: Protocol.Update) => void} onUpdate
   * @param {() => void} onSettled Called when the engine is ready, and when it has failed.
   */
  start(manifest, onUpdate, onSettled) {
    /** @param {string} reason */
    const fail = (reason) => {
      if (this.state === "failed") return;
      this.#worker?.terminate();
      this.state = "failed";
      this.failure = `The engine failed (${reason}), so only recorded scenes play.`;
      this.#render();
      onSettled();
    };
    this.#render();
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => fail(event.message || "its script did not load");
    this.#worker.onmessage = ({ data: { update, fraction, error, isReady } }) => {
      if (update) onUpdate(decodePayload(update));
      if (fraction && this.state === "loading") {
        this.#bar.value = DOWNLOAD_SHARE * fraction;
        onUpdate({
          type: "progress",
          task: "This link's scene appears when the engine has loaded",
          fraction: this.#bar.value,
        });
      }
      if (error) fail(error);
      if (!isReady) return;
      this.state = "ready";
      this.#render();
      onSettled();
    };
    this.#worker.postMessage({ indexURL: new URL(`${manifest.engineDirectory}/`, location.href).href, manifest });
  }

  /**
   * @param {Protocol.Message} message
   * @param {boolean} isReset Whether the page has shown other updates since the engine's last.
   */
  send(message, isReset) {
    this.#worker?.postMessage({ text: JSON.stringify(message), isReset });
  }

  /** @param {string} note It replaces the text about loading. */
  setNote(note) {
    this.#note = note;
    this.#render();
  }

  #render() {
    const isLoading = this.state === "loading" && !this.#note;
    this.root.dataset.engine = this.state;
    this.#bar.hidden = !isLoading;
    setText(this.#text, isLoading ? "Loading the engine. Changes wait for it." : this.failure || this.#note);
  }
}
