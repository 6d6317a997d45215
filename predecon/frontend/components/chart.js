/** A chart from predecon/view/figures/charts.py. A click or the keyboard's crosshair adopts a value. */
import { createButton, createElement, setText } from "../common/dom.js";
import { buildBaseLayout, escapePlotlyText, PLOTLY_CONFIG } from "../plot/layer.js";
import { readTheme, watchAppearance } from "../plot/theme.js";
import { clamp, getPointerCoordinates } from "../plot/viewport.js";
import { Crosshair } from "./crosshair.js";

const TEXT_KEYS = ["text", "ticktext", "name"]; // they can hold the user's titles

/** @param {string | string[]} texts */
const escapeTexts = (texts) => (Array.isArray(texts) ? texts.map(escapePlotlyText) : escapePlotlyText(texts));

/**
 * @param {any} part Of a Plotly figure, in which "@ink" or "@cluster2" names a color.
 * @param {Record<string, string>} colors
 * @returns {any}
 */
function applyTheme(part, colors) {
  if (typeof part === "string") return (part.startsWith("@") && colors[part.slice(1)]) || part;
  if (part === null || typeof part !== "object" || ArrayBuffer.isView(part)) return part;
  if (Array.isArray(part)) return part.map((item) => applyTheme(item, colors));
  return Object.fromEntries(
    Object.entries(part).map(([key, value]) => [
      key,
      TEXT_KEYS.includes(key) ? escapeTexts(value) : applyTheme(value, colors),
    ]),
  );
}

export class Chart {
  /** @type {Protocol.ChartPayload | undefined} */
  #payload;
  /** @type {Crosshair | undefined} */
  #crosshair;
  #previewedCell = "";
  #drawnKey = "";
  #plot = createElement("div", { class: "lab-layer" });
  #area = createElement("div", { class: "lab-chart-area", role: "img" }, this.#plot);
  #button = createButton(
    "",
    () => this.#payload?.button && this.#options.client.setSettings(this.#payload.button.settings),
    { className: "lab-chart-button" },
  );
  root = createElement("div", { class: "lab-chart" }, this.#area, this.#button);
  #options;

  /** @param {import("./pane.js").PartOptions & {onPick?: (coordinates: Pair) => void}} options */
  constructor(options) {
    this.#options = options;
    this.#area.addEventListener("click", (event) => this.#pick(this.#getCoordinates(event)));
    this.#area.addEventListener(
      "pointermove",
      (event) => event.pointerType !== "touch" && this.#preview(this.#getCoordinates(event)),
    );
    this.#area.addEventListener("pointerleave", () => this.#preview(null));
    watchAppearance(this.root, () => this.#draw(), options.signal);
    options.signal.addEventListener("abort", () => {
      this.#preview(null);
      Plotly.purge(this.#plot);
    });
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pair | null} Null outside the axes.
   */
  #getCoordinates(event) {
    if (!this.#payload) return null;
    const { xaxis, yaxis, margin } = this.#payload.layout;
    const coordinates = getPointerCoordinates({ x: xaxis.range, y: yaxis.range, margin }, this.root, event);
    const axes = this.#options.onPick ? [xaxis] : [xaxis, yaxis];
    return axes.every(({ range }, axis) => range[0] <= coordinates[axis] && coordinates[axis] <= range[1])
      ? coordinates
      : null;
  }

  /**
   * @param {Pair} coordinates
   * @returns {{settings: Record<string, string>, caption: string | undefined}}
   */
  #findCell(coordinates) {
    const axes = this.#payload?.cellAxes ?? [];
    const indices = axes.map(({ texts }, axis) => clamp(Math.round(coordinates[axis]), 0, texts.length - 1));
    const settings = Object.fromEntries(axes.map(({ parameter, texts }, axis) => [parameter, texts[indices[axis]]]));
    return { settings, caption: this.#payload?.cellCaptions?.[indices[1]][indices[0]] };
  }

  /** @param {Pair | null} coordinates */
  #preview(coordinates) {
    if (!this.#payload?.cellAxes) return;
    const { settings, caption } = coordinates ? this.#findCell(coordinates) : { settings: {}, caption: "" };
    if (JSON.stringify(settings) !== this.#previewedCell) this.#options.preview?.(settings, caption);
    this.#previewedCell = JSON.stringify(settings);
  }

  /** @param {Pair | null} coordinates */
  #pick(coordinates) {
    const { client, onPick } = this.#options;
    const parameter = this.#payload?.pickedParameter;
    if (!coordinates) return;
    if (onPick) onPick(coordinates);
    else if (parameter)
      client.sendCommand({
        type: "pick_value",
        parameter,
        value: parameter === "eps" ? coordinates[1] : Math.min(...coordinates),
      });
    else if (this.#payload?.cellAxes) client.setSettings(this.#findCell(coordinates).settings);
  }

  /** @param {Protocol.ChartPayload} payload */
  update(payload) {
    this.#payload = payload;
    this.root.style.setProperty("--height", `${payload.height}px`);
    this.#area.ariaLabel = payload.label;
    if (payload.current)
      this.#crosshair ??= new Crosshair(
        this.#area,
        (coordinates) => this.#preview(coordinates),
        (coordinates) => this.#pick(coordinates),
      );
    this.#crosshair?.update(payload);
    this.#draw();
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.root;
    if (!this.#payload || width < 80 || this.#options.signal.aborted) return;
    const theme = readTheme(this.root);
    const { data, layout } = applyTheme({ data: this.#payload.data, layout: this.#payload.layout }, theme.colors);
    const { button } = this.#payload;
    this.#button.hidden = !button;
    if (button) {
      const { l, r, t, b } = layout.margin;
      const [across, up] = [
        [button.x, layout.xaxis.range],
        [button.y, layout.yaxis.range],
      ].map(([value, [low, high]]) => (value - low) / (high - low));
      setText(this.#button, button.label);
      this.#button.style.cssText = `left: ${l + across * (width - l - r)}px; top: ${t + Math.max((1 - up) * (height - t - b), 40)}px; translate: ${across > 0.3 ? "-105%" : "5%"} -125%`;
    }
    const key = JSON.stringify([data, layout, width, height, theme]);
    if (key === this.#drawnKey) return;
    this.#drawnKey = key;
    const base = buildBaseLayout(theme, width, height, layout.margin);
    Plotly.react(this.#plot, data, { ...base, ...layout, margin: base.margin }, PLOTLY_CONFIG);
    this.root.dataset.drawn = "chart";
  }
}
