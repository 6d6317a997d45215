/** One transparent Plotly plot. A panel stacks several, so that a change redraws only the layer that it affects. */
import { createElement } from "../common/dom.js";
import { createHalo } from "./labels.js";
import { withOpacity } from "./theme.js";
import { computeGridStep, hasAxisTitles } from "./viewport.js";

export const PLOTLY_CONFIG = { staticPlot: true, showSendToCloud: false };

/**
 * @param {string} text
 * @returns {string} The text as Plotly must receive it to show it literally.
 */
export const escapePlotlyText = (text) =>
  text.replace(/[&<>%$]/g, (character) => `&#${character.charCodeAt(0)};`).replaceAll("\n", "<br>");

/**
 * @param {Theme} theme
 * @param {number} width
 * @param {number} height
 * @param {Margin} margin
 */
export function buildBaseLayout(theme, width, height, margin) {
  return {
    width,
    height,
    margin: { ...margin, autoexpand: false },
    showlegend: false,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: theme.font, color: theme.colors.ink, size: 13 * theme.scale },
  };
}

/**
 * @param {RenderContext} context
 * @returns {{xaxis: object, yaxis: object}}
 */
export function buildDataAxes(context) {
  const { points, view, theme } = context;
  const font = { size: 11.5 * theme.scale, color: theme.colors.soft };
  const [xaxis, yaxis] = [view.x, view.y].map((range, axis) => ({
    type: "linear",
    range,
    dtick: computeGridStep(context),
    tick0: 0,
    tickangle: 0,
    tickfont: font,
    exponentformat: Math.max(...range.map(Math.abs)) < 1e10 && view.unit > 1e-9 ? "none" : "e",
    title: { text: hasAxisTitles(points) ? escapePlotlyText(points.axisTitles[axis]) : "", font, standoff: 4 },
    gridcolor: theme.colors.grid,
    linecolor: withOpacity(theme.colors.muted, 0.4),
    showline: true,
    mirror: true,
    zeroline: false,
  }));
  return { xaxis, yaxis };
}

/**
 * @param {View} view
 * @returns {{xaxis: object, yaxis: object}}
 */
export function buildPixelAxes({ width, height }) {
  const hidden = { type: "linear", visible: false };
  return { xaxis: { ...hidden, range: [0, width] }, yaxis: { ...hidden, range: [height, 0] } };
}

/**
 * @param {Theme} theme
 * @param {Label} label
 * @returns {object} A shape of no size that carries the text.
 */
const buildTextShape = (theme, { x, y, text, size, isBold, color }) => ({
  type: "rect",
  x0: x,
  x1: x,
  y0: y,
  y1: y,
  line: { width: 0 },
  label: { text: escapePlotlyText(text), font: { size, color, weight: isBold ? 700 : 400, shadow: createHalo(theme) } },
});

/**
 * @param {Theme} theme
 * @param {Label[]} labels
 */
function buildTextTrace(theme, labels) {
  const [{ size, isBold }] = labels;
  return {
    mode: "text",
    x: labels.map(({ x }) => x),
    y: labels.map(({ y }) => y),
    text: labels.map(({ text }) => escapePlotlyText(text)),
    textfont: { size, weight: isBold ? 700 : 400, color: labels.map(({ color }) => color), shadow: createHalo(theme) },
  };
}

/**
 * @param {Shape[]} first
 * @param {Shape[]} second
 */
const areShapesEqual = (first, second) =>
  first.length === second.length &&
  first.every(({ path, fillcolor, line }, index) => {
    const other = second[index];
    return (
      path === other.path &&
      fillcolor === other.fillcolor &&
      line.color === other.line.color &&
      line.width === other.line.width
    );
  });

export class Layer {
  /** @type {Shape[]} */
  #shapes = [];
  #key = "";
  #labelsKey = "";

  /** @param {string} name */
  constructor(name) {
    this.root = createElement("div", { class: `lab-layer lab-${name}` });
  }

  /**
   * @param {RenderContext} context
   * @param {object} layout
   * @param {object[]} [traces]
   */
  #plot({ view, theme }, layout, traces = []) {
    const { margin } = view;
    const base = buildBaseLayout(theme, view.width + margin.l + margin.r, view.height + margin.t + margin.b, margin);
    Plotly.react(this.root, traces, { ...base, ...layout }, PLOTLY_CONFIG);
  }

  /** @param {RenderContext} context */
  drawAxes(context) {
    const axes = buildDataAxes(context);
    const key = JSON.stringify([axes, context.view]);
    if (key !== this.#key) this.#plot(context, axes);
    this.#key = key;
  }

  /**
   * @param {RenderContext} context
   * @param {Shape[]} shapes
   * @param {Label[]} [labels]
   */
  draw(context, shapes, labels = []) {
    const { view, theme } = context;
    this.root.hidden = !shapes.length && !labels.length;
    if (this.root.hidden) return;
    const key = JSON.stringify([view.width, view.height, view.margin]);
    const labelsKey = JSON.stringify(labels);
    if (key === this.#key && labelsKey === this.#labelsKey && areShapesEqual(shapes, this.#shapes)) return;
    const allShapes = [...shapes, ...labels.map((label) => buildTextShape(theme, label))];
    // Replacing only the shapes skips the defaults of the whole layout, which are most of a redraw's cost.
    if (key === this.#key) Plotly.relayout(this.root, { shapes: allShapes });
    else this.#plot(context, { ...buildPixelAxes(view), shapes: allShapes });
    this.#key = key;
    this.#labelsKey = labelsKey;
    this.#shapes = shapes;
  }

  /**
   * Draw text alone, as one trace. That is faster than shapes for many labels, and slower for a few.
   * @param {RenderContext} context
   * @param {Label[]} labels
   */
  drawText(context, labels) {
    this.root.hidden = !labels.length;
    const key = JSON.stringify([context.view, labels]);
    if (this.root.hidden || key === this.#key) return;
    this.#key = key;
    this.#plot(context, buildPixelAxes(context.view), [buildTextTrace(context.theme, labels)]);
  }

  dispose() {
    if (this.#key) Plotly.purge(this.root);
  }
}
