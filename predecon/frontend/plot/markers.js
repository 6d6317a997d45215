/** The points: color shows the cluster, and shape shows the state. */
import { createShape, traceCross, traceDiamond, traceDot, traceEllipse, traceRectangle } from "./paths.js";
import { getClusterColor, withOpacity } from "./theme.js";
import { clamp, locatePoint } from "./viewport.js";

const MAX_DETAILED_MARKERS = 700; // a style with more points than this is drawn as dots

/**
 * @type {Record<Protocol.PointState, {glyph: string, size: number, trace?: (x: number, y: number, radius: number) =>
 * string}>}
 */
export const MARKERS = {
  core: { glyph: "●", size: 1 },
  border: { glyph: "◇", size: 1.05, trace: traceDiamond },
  noise: { glyph: "✕", size: 0.6, trace: traceCross },
  queued: { glyph: "□", size: 0.72, trace: traceRectangle },
  unclassified: { glyph: "•", size: 0.62 },
};

/**
 * @param {RenderContext} context
 * @returns {number} A core point's diameter, in pixels.
 */
export function computePointSize({ points, view, theme }) {
  const spacing = Math.sqrt((view.width * view.height) / Math.max(points.x.length, 1)) * Math.sqrt(view.zoom);
  return clamp(1.35 * Math.sqrt(spacing), 2.6, points.isSmall ? 14 : 9) * theme.scale;
}

/**
 * @param {RenderContext} context
 * @param {Uint8Array} styleCodes
 * @param {Iterable<number>} indices
 * @returns {number[][]} By style code: x, y, x, y, ... of the visible points, without those that an equal marker
 * covers.
 */
function groupByStyle(context, styleCodes, indices) {
  const { points, view } = context;
  const size = computePointSize(context);
  const cellSize = Math.max(size / 2.5, 1.4);
  const columnCount = Math.ceil((view.width + 2 * size) / cellSize) + 1;
  const occupied = new Uint8Array(columnCount * (Math.ceil((view.height + 2 * size) / cellSize) + 1));
  /** @type {number[][]} */
  const groups = [];
  for (const point of indices) {
    const x = (points.x[point] - view.x[0]) / view.unit;
    const y = (view.y[1] - points.y[point]) / view.unit;
    if (!(x > -size && y > -size && x < view.width + size && y < view.height + size)) continue;
    const code = styleCodes[point];
    const cell = Math.floor((y + size) / cellSize) * columnCount + Math.floor((x + size) / cellSize);
    if (occupied[cell] === code + 1) continue;
    occupied[cell] = code + 1;
    groups[code] ??= [];
    groups[code].push(x, y);
  }
  return groups;
}

/**
 * @param {RenderContext} context
 * @param {Uint8Array} styleCodes
 * @param {Iterable<number>} indices
 * @param {string} [neutralColor] For points outside any cluster.
 * @returns {Shape[]}
 */
export function buildMarkerShapes(context, styleCodes, indices, neutralColor) {
  const { points, theme } = context;
  const coreSize = computePointSize(context);
  return groupByStyle(context, styleCodes, indices).flatMap((pixels, code) => {
    const { state, color } = points.styles[code];
    const stroke = (color === null && neutralColor) || getClusterColor(theme, color);
    const { size, trace } = MARKERS[state];
    const isDetailed = trace && pixels.length <= 2 * MAX_DETAILED_MARKERS;
    let path = "";
    for (let index = 0; index < pixels.length; index += 2) {
      path += isDetailed
        ? trace(pixels[index], pixels[index + 1], (size * coreSize) / 2)
        : traceDot(pixels[index], pixels[index + 1]);
    }
    if (!isDetailed)
      return createShape(path, { stroke, width: (trace ? 0.6 : size) * coreSize, isBelow: color === null });
    const fill = state === "noise" || coreSize < 6 ? undefined : theme.colors.paper;
    return createShape(path, { stroke, width: Math.max(coreSize / 6, 1), fill, isBelow: color === null });
  });
}

/**
 * @param {RenderContext} context
 * @returns {Shape[]} A disc behind the red point.
 */
export function buildRedPointShapes(context) {
  const { points, theme } = context;
  if (points.redIndex === null) return [];
  const [x, y] = locatePoint(context, points.redIndex);
  const path = traceEllipse(x, y, 0.85 * computePointSize(context));
  return [
    createShape(path, { stroke: theme.colors.red, width: 2 * theme.scale, fill: withOpacity(theme.colors.red, 0.4) }),
  ];
}
