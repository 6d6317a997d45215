/** Overlays that follow the input: for the point under the mouse, and for the control that is held. */
import { createOverlay } from "./overlays.js";
import { getCoordinates, isInView } from "./viewport.js";

const SAMPLE_CELL_PIXELS = 42;

/**
 * @param {RenderContext} context
 * @param {Protocol.Geometry} geometry
 * @returns {number[]} All of a small set. Otherwise one point per cell, so that the ellipses stay distinct.
 */
function samplePoints(context, geometry) {
  const { points, view } = context;
  if (points.isSmall) return [...points.x.keys()];
  const cellSize = Math.max(SAMPLE_CELL_PIXELS * view.unit, 1.5 * geometry.eps);
  const byCell = new Map();
  for (let point = 0; point < points.x.length; point += Math.ceil(points.x.length / 2000)) {
    const [x, y] = getCoordinates(points, point);
    if (isInView(view, [x, y]))
      byCell.set(Math.floor((x - view.x[0]) / cellSize) * 4096 + Math.floor((y - view.y[0]) / cellSize), point);
  }
  return [...byCell.values()];
}

/**
 * @param {RenderContext} context
 * @returns {number} The red point, or else the one nearest to the view's center.
 */
function chooseReferencePoint({ points, view }) {
  const [x, y] = [view.x, view.y].map(([low, high]) => (low + high) / 2);
  const distances = points.x.map((value, point) => Math.hypot(value - x, points.y[point] - y));
  return points.redIndex ?? distances.indexOf(distances.reduce((first, second) => Math.min(first, second)));
}

/**
 * @param {RenderContext} context
 * @param {Frame} frame
 * @param {number | undefined} hoveredPoint
 * @param {"ball" | "ellipse" | null | undefined} heldShape
 * @returns {Protocol.Overlay[]}
 */
export function buildHintOverlays(context, { geometry, overlays }, hoveredPoint, heldShape) {
  const { points } = context;
  const hasEllipses = Boolean(geometry.ellipseIndices);
  if (!points.x.length) return [];
  if (heldShape === "ellipse") return hasEllipses ? [createOverlay("ellipse", samplePoints(context, geometry))] : [];
  if (heldShape === "ball") {
    return overlays.some(({ kind }) => kind === "ball") ? [] : [createOverlay("ball", [chooseReferencePoint(context)])];
  }
  if (hoveredPoint === undefined || hoveredPoint >= points.x.length) return [];
  const hints = [createOverlay("ball", [hoveredPoint])];
  if (hasEllipses) hints.push(createOverlay("ellipse", [hoveredPoint]));
  if (!points.isSmall) hints.push(createOverlay("label", [hoveredPoint], points.names[hoveredPoint]));
  return hints;
}
