/** The keyboard's pointer on a chart: the arrow keys move it, and Enter clicks. */
import { createElement } from "../common/dom.js";
import { clamp } from "../plot/viewport.js";

/** @type {Record<string, Pair>} */
const KEY_DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const STEPS_PER_AXIS = 50;
const INSTRUCTION = "Arrow keys move, Enter adopts";

export class Crosshair {
  #frame = createElement("div", { class: "lab-crosshair" }, createElement("span", {}, INSTRUCTION));
  #coordinates = [0, 0];
  /** @type {Protocol.ChartPayload | undefined} */
  #chart;

  /**
   * @param {HTMLElement} area
   * @param {(coordinates: Pair | null) => void} onMove
   * @param {(coordinates: Pair) => void} onPick
   */
  constructor(area, onMove, onPick) {
    area.append(this.#frame);
    area.tabIndex = 0;
    area.role = "application";
    area.ariaDescription = INSTRUCTION;
    area.addEventListener("blur", () => onMove(null));
    area.addEventListener("keydown", (event) => {
      if (event.altKey || !(event.key === "Enter" || Object.hasOwn(KEY_DIRECTIONS, event.key))) return;
      event.preventDefault();
      if (event.key === "Enter") return onPick(this.#coordinates);
      const [across, up] = KEY_DIRECTIONS[event.key];
      // Both axes of the variance chart stand for delta.
      this.#move(this.#chart?.pickedParameter === "delta" ? [across + up, across + up] : [across, up]);
      onMove(this.#coordinates);
    });
  }

  /** @param {Protocol.ChartPayload} chart */
  update(chart) {
    const { l, r, t, b } = chart.layout.margin;
    this.#frame.style.inset = `${t}px ${r}px ${b}px ${l}px`;
    if (chart.current && String(chart.current) !== String(this.#chart?.current)) {
      this.#coordinates = chart.cellAxes ? chart.current.map(Math.round) : chart.current;
    }
    this.#chart = chart;
    this.#move([0, 0]);
  }

  /** @param {Pair} stepCounts */
  #move(stepCounts) {
    const chart = this.#chart;
    if (!chart) return;
    this.#coordinates = [chart.layout.xaxis.range, chart.layout.yaxis.range].map(([low, high], axis) => {
      const step = chart.cellAxes ? 1 : (high - low) / STEPS_PER_AXIS;
      const value = clamp(this.#coordinates[axis] + stepCounts[axis] * step, low + step / 2, high - step / 2);
      this.#frame.style.setProperty(axis ? "--up" : "--across", `${(100 * (value - low)) / (high - low)}%`);
      return value;
    });
  }
}
