/** A slider over a parameter's positions, with a strip chart of what changes. A position is adopted at once. */
import { readChoice, writeChoice } from "../common/choices.js";
import { createButton, createElement, setPressed, setText } from "../common/dom.js";
import { trackSliderDrag } from "../common/slider.js";
import { Chart } from "./chart.js";
import { Figure } from "./figure.js";

export class Sweep {
  /** @type {{payload: Protocol.SweepPayload, points: Protocol.PointsPayload} | undefined} */
  #shown;
  /** @type {Figure | undefined} For stops that bring their own points. */
  #figure;
  #label = createElement("strong");
  #caption = createElement("span");
  #slider = createElement("input", {
    type: "range",
    min: 0,
    value: 0,
    oninput: () => this.#choose(this.#slider.valueAsNumber),
  });
  #strip = createElement("div", { class: "lab-strip" }, this.#slider, createElement("div", { class: "lab-needle" }));
  #marks = createElement("div", { class: "lab-toolbar", role: "group", "aria-label": "Changes" });
  #note = createElement("p", { class: "lab-note" });
  root = createElement(
    "div",
    { class: "lab-sweep" },
    createElement(
      "div",
      { class: "lab-sweep-controls" },
      createElement("p", { class: "lab-sweep-readout", role: "status" }, this.#label, this.#caption),
      this.#strip,
      this.#marks,
      this.#note,
    ),
  );
  #chart;
  #options;

  /** @param {import("./pane.js").PartOptions} options */
  constructor(options) {
    this.#options = options;
    this.#chart = new Chart({ ...options, onPick: ([index]) => this.#choose(Math.round(index)) });
    this.#strip.append(this.#chart.root);
    trackSliderDrag(this.#slider, options.client, () => this.#shown?.payload.shape ?? null);
  }

  /**
   * @param {Protocol.SweepPayload} payload
   * @param {Protocol.PointsPayload} points
   */
  update(payload, points) {
    const { label, stops, markedIndices, chart, note, currentIndex } = payload;
    const { client } = this.#options;
    const isSameSweep = label === this.#shown?.payload.label;
    const keptIndex = isSameSweep ? this.#slider.valueAsNumber : readChoice(`sweep ${label}`, 0);
    const hasNewerInput = isSameSweep && (client.drag || client.pendingCommands.length);
    this.#shown = { payload, points };
    this.#slider.max = String(stops.length - 1);
    this.#slider.ariaLabel = label;
    this.root.style.cssText = `--left: ${chart.layout.margin.l}px; --right: ${chart.layout.margin.r}px`;
    this.#chart.update(chart);
    const markLabels = markedIndices.map((index) => `${index} ${stops[index].label}`).join();
    if (markLabels !== this.#marks.dataset.labels) {
      this.#marks.replaceChildren(
        ...markedIndices.map((index) =>
          createButton(stops[index].label, () => this.#choose(index), { hint: stops[index].caption }),
        ),
      );
    }
    this.#marks.dataset.labels = markLabels;
    setText(this.#note, note);
    this.#show(Math.min(hasNewerInput ? keptIndex : (currentIndex ?? keptIndex), stops.length - 1));
  }

  /** @param {number} index */
  #show(index) {
    if (!this.#shown) return;
    const { stops, markedIndices } = this.#shown.payload;
    const { label, caption, figure } = stops[index];
    this.#slider.value = String(index);
    this.#slider.ariaValueText = label;
    this.#strip.style.setProperty("--fraction", String(index / Math.max(stops.length - 1, 1)));
    setText(this.#label, label);
    setText(this.#caption, caption);
    for (const [position, marked] of markedIndices.entries())
      setPressed(this.#marks.children[position], marked === index);
    if (!figure) return;
    if (!this.#figure) {
      this.#figure = new Figure(this.#options);
      this.root.append(this.#figure.root);
    }
    this.#figure.update(figure, this.#shown.points);
  }

  /** @param {number} index */
  #choose(index) {
    this.#show(index);
    const settings = this.#shown?.payload.stops[index].settings;
    if (settings) this.#options.client.setSettings(settings);
    else writeChoice(`sweep ${this.#slider.ariaLabel}`, index);
  }
}
