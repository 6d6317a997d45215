/** Each cluster's region: the union of its core points' balls or ellipses. */
import { createShape, traceDot, traceLine, traceNeighborhood } from "./paths.js";
import { getClusterColor, withOpacity } from "./theme.js";
import { locatePoint } from "./viewport.js";

const OPACITY = 0.2;
const MIN_HALF_AXIS = 1.5; // in pixels, so that a sliver stays visible
const MAX_UNTHINNED_COUNT = 60;

/**
 * @param {Protocol.Geometry} geometry
 * @param {number} point
 * @returns {Pair} In the data's units.
 */
export const getHalfAxes = ({ eps, ellipses, ellipseIndices }, point) =>
  ellipseIndices ? ellipses[ellipseIndices[point]].halfAxes : [eps, eps];

/**
 * Drops the centers whose shapes add nothing visible: all but one per fine cell, and per coarse cell in the interior.
 * @param {Pair[]} centers
 * @param {Pair} halfAxes
 * @returns {Pair[]}
 */
function thinCenters(centers, halfAxes) {
  if (centers.length <= MAX_UNTHINNED_COUNT) return centers;
  const rowLength = 2 ** 20;
  /**
   * @param {number} share
   * @param {number} minSize
   * @returns {(center: Pair) => number}
   */
  const createCellLookup = (share, minSize) => {
    const [width, height] = halfAxes.map((length) => Math.max(share * length, minSize));
    return ([x, y]) => Math.floor(y / height) * rowLength + Math.floor(x / width);
  };
  const getCoarseCell = createCellLookup(0.7, 2);
  const getFineCell = createCellLookup(0.22, 2);
  const coarseCells = new Set(centers.map(getCoarseCell));
  const offsets = [-1, 1, -rowLength, rowLength];
  const kept = new Map();
  for (const center of centers) {
    const coarseCell = getCoarseCell(center);
    const isInterior = offsets.every((offset) => coarseCells.has(coarseCell + offset));
    kept.set(isInterior ? coarseCell + 0.5 : getFineCell(center), center);
  }
  return [...kept.values()];
}

/**
 * @param {Pair[]} centers
 * @param {Pair} halfAxes
 * @param {string} metric
 * @param {string} color
 * @returns {Shape}
 */
function buildUnion(centers, halfAxes, metric, color) {
  const [halfWidth, halfHeight] = halfAxes;
  const minHalfAxis = Math.min(halfWidth, halfHeight);
  const isCircle = halfWidth === halfHeight && halfWidth < 2000;
  if (metric === "euclidean" && (isCircle || minHalfAxis <= 2.5)) {
    // A stroke with round caps draws a circle from one vertex, and a sliver from two.
    const [dx, dy] = halfAxes.map((length) => Math.min(length - minHalfAxis, 1e5));
    const path = centers.map(([x, y]) => (isCircle ? traceDot(x, y) : traceLine([x - dx, y - dy], [x + dx, y + dy])));
    return createShape(path.join(""), { stroke: color, width: 2 * minHalfAxis });
  }
  return createShape(centers.map((center) => traceNeighborhood(metric, center, halfAxes)).join(""), { fill: color });
}

/**
 * @param {RenderContext} context
 * @param {Uint8Array} styleCodes
 * @param {Protocol.Geometry} geometry
 * @returns {Shape[]}
 */
export function buildRegionShapes(context, styleCodes, geometry) {
  const { points, view, theme } = context;
  if (points.isProjection) return []; // projected balls would cover points that they do not contain
  const reach = geometry.eps / view.unit;
  /** @type {Map<number, {point: number, centers: Pair[]}>} By style code and ellipse. */
  const groups = new Map();
  for (let point = 0; point < styleCodes.length; point++) {
    if (points.styles[styleCodes[point]].state !== "core") continue;
    const center = locatePoint(context, point);
    if (center[0] < -reach || center[1] < -reach || center[0] > view.width + reach || center[1] > view.height + reach)
      continue;
    const key = 256 * styleCodes[point] + (geometry.ellipseIndices?.[point] ?? 0);
    if (!groups.has(key)) groups.set(key, { point, centers: [] });
    groups.get(key)?.centers.push(center);
  }
  return [...groups]
    .sort(([first], [second]) => first - second)
    .map(([, { point, centers }]) => {
      const halfAxes = getHalfAxes(geometry, point).map((length) => Math.max(length / view.unit, MIN_HALF_AXIS));
      const color = withOpacity(getClusterColor(theme, points.styles[styleCodes[point]].color), OPACITY);
      return buildUnion(thinCenters(centers, halfAxes), halfAxes, geometry.metric, color);
    });
}
