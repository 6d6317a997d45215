/** The layers of one view of the points, from the regions up to the labels. */
import { createElement } from "../common/dom.js";
import { buildLeaderShapes, placeLabels, placeNames } from "./labels.js";
import { Layer } from "./layer.js";
import { buildMarkerShapes, buildRedPointShapes } from "./markers.js";
import { buildOverlayShapes, selectStyleCodes } from "./overlays.js";
import { buildRegionShapes } from "./regions.js";

const MIN_POINTS_FOR_SPLIT = 1500; // above this, the points that are about to change get a layer of their own
const MIN_POINTS_FOR_THROTTLING = 4000; // above this, fast play redraws the regions only once per interval
const REGION_INTERVAL_MILLISECONDS = 300;

/**
 * @template {unknown[]} Arguments, Result
 * @param {(...parameters: Arguments) => Result} compute
 * @returns {(...parameters: Arguments) => Result} It computes again only if an argument is another object.
 */
function memoizeLast(compute) {
  /** @type {{parameters: Arguments, result: Result} | undefined} */
  let last;
  return (...parameters) => {
    if (!last?.parameters.every((value, index) => value === parameters[index]))
      last = { parameters, result: compute(...parameters) };
    return last.result;
  };
}

/**
 * @param {RenderContext} context
 * @param {Frame} frame
 * @returns {boolean} Whether the overlays lie under the points, which a dense set's would hide.
 */
export const hasOverlaysBelow = ({ points }, frame) =>
  points.isSmall || frame.overlays.some(({ kind }) => kind === "graph_edge");

export class PlotStack {
  #regions = new Layer("regions");
  #points = new Layer("points");
  #changingPoints = new Layer("points");
  #overlays = new Layer("overlays");
  #names = new Layer("names");
  #labels = new Layer("labels");
  #layers = [this.#regions, this.#points, this.#changingPoints, this.#overlays, this.#names, this.#labels];
  root = createElement("div", { class: "lab-stack" }, ...this.#layers.map((layer) => layer.root));

  #buildRegions = memoizeLast(buildRegionShapes);
  #placeNames = memoizeLast(placeNames);
  #placeLabels = memoizeLast(placeLabels);
  /** @type {{context: RenderContext, styleCodes: Uint8Array, changing: Set<number>} | undefined} */
  #drawnPoints;
  /** @type {{context: RenderContext, time: number} | undefined} */
  #lastRegions;

  /**
   * @param {RenderContext} context
   * @param {Frame} frame
   * @param {Protocol.Overlay[]} overlays
   * @param {Transition} transition
   * @param {Shape[]} [extraShapes]
   */
  draw(context, frame, overlays, transition, extraShapes = []) {
    const styleCodes = selectStyleCodes(frame, transition);
    const styledFrame = styleCodes === frame.styleCodes ? frame : (transition.previous ?? frame);
    this.#drawRegions(context, frame, styleCodes, Boolean(frame.hasRegions && styledFrame.hasRegions));
    this.#drawPoints(context, frame, styleCodes);
    this.root.classList.toggle("has-overlays-below", hasOverlaysBelow(context, frame));
    this.#overlays.draw(context, buildOverlayShapes(context, frame, overlays, transition));
    const names = this.#placeNames(context);
    this.#names.drawText(context, names);
    const labels = this.#placeLabels(context, frame.geometry, overlays, names);
    this.#labels.draw(context, [...buildLeaderShapes(labels), ...extraShapes], labels);
  }

  /**
   * @param {RenderContext} context
   * @param {Frame} frame
   * @param {Uint8Array} styleCodes
   */
  #drawPoints(context, frame, styleCodes) {
    let drawn = this.#drawnPoints;
    const isCurrent =
      drawn?.context === context &&
      (drawn.styleCodes === styleCodes ||
        styleCodes.every((code, point) => code === drawn?.styleCodes[point] || drawn?.changing.has(point)));
    if (!drawn || !isCurrent) {
      const changing = new Set(styleCodes.length >= MIN_POINTS_FOR_SPLIT ? frame.listChangingPoints?.() : []);
      const indices = changing.size
        ? [...styleCodes.keys()].filter((point) => !changing.has(point))
        : styleCodes.keys();
      this.#points.draw(context, buildMarkerShapes(context, styleCodes, indices));
      drawn = this.#drawnPoints = { context, styleCodes, changing };
    }
    this.#changingPoints.draw(
      context,
      drawn.changing.size ? buildMarkerShapes(context, styleCodes, drawn.changing) : [],
    );
  }

  /**
   * @param {RenderContext} context
   * @param {Frame} frame
   * @param {Uint8Array} styleCodes
   * @param {boolean} isVisible
   */
  #drawRegions(context, frame, styleCodes, isVisible) {
    const time = performance.now();
    const isThrottled = frame.isFast && styleCodes.length >= MIN_POINTS_FOR_THROTTLING;
    const last = this.#lastRegions;
    if (isThrottled && last?.context === context && time < last.time + REGION_INTERVAL_MILLISECONDS) return;
    this.#lastRegions = { context, time };
    const regions = isVisible ? this.#buildRegions(context, styleCodes, frame.geometry) : [];
    this.#regions.draw(context, [...regions, ...buildRedPointShapes(context)]);
  }

  dispose() {
    for (const layer of this.#layers) layer.dispose();
  }
}
