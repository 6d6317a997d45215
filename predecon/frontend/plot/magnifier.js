/** On a dense set, an inset that shows the examined point's neighborhood at a larger scale. */
import { computeOverlap } from "./labels.js";
import { createShape, traceLine, traceRectangle } from "./paths.js";
import { withOpacity } from "./theme.js";
import { createView, getCoordinates, isInView, locatePoint } from "./viewport.js";

const REACH = 1.32; // the inset shows this many eps on each side of the point
const SIDE_SHARES = [0.74, 0.62, 0.52, 0.44]; // of the plot's shorter side
const MIN_MAGNIFICATION = 1.5;
const MIN_SIDE = 130;
const GAP = 5;

/**
 * @typedef {object} Magnifier
 * @property {Box} box Where the inset lies in the plot.
 * @property {RenderContext} context
 * @property {Shape[]} shapes For the plot: a frame around the magnified part, and lines to the inset.
 */

/**
 * @param {RenderContext} context
 * @param {Box} source
 * @returns {Box} The corner and size that cover the fewest points.
 */
function chooseBox(context, source) {
  const { points, view } = context;
  const stride = Math.ceil(points.x.length / 400);
  const sample = Array.from({ length: Math.floor(points.x.length / stride) }, (_, index) =>
    locatePoint(context, index * stride),
  );
  const fullSide = Math.min(view.width, view.height);
  let best = { box: { x: view.width / 2, y: view.height / 2, width: fullSide, height: fullSide }, cost: Infinity };
  for (const share of SIDE_SHARES) {
    const side = Math.round(share * fullSide);
    const inset = side / 2 + GAP;
    for (const x of [inset, view.width - inset]) {
      for (const y of [inset, view.height - inset]) {
        const box = { x, y, width: side, height: side };
        const coveredCount = sample.filter(([u, v]) => Math.abs(u - x) < side / 2 && Math.abs(v - y) < side / 2).length;
        const isTooSmall = side < Math.max(MIN_SIDE, MIN_MAGNIFICATION * source.width);
        const hiddenSourceShare = computeOverlap(box, source) / source.width ** 2;
        const cost = coveredCount / sample.length + 2 * hiddenSourceShare + (isTooSmall ? 9 : 0) - 0.3 * share;
        if (cost < best.cost) best = { box, cost };
      }
    }
  }
  return best.box;
}

/**
 * @param {RenderContext} context
 * @param {Frame} frame
 * @returns {Magnifier | null} Null where the ball is large enough as it is.
 */
export function planMagnifier(context, { focusPoint, geometry }) {
  const { points, view, theme } = context;
  if (points.isSmall || focusPoint === undefined || !isInView(view, getCoordinates(points, focusPoint))) return null;
  const [x, y] = locatePoint(context, focusPoint);
  const sourceSide = Math.max((2 * REACH * geometry.eps) / view.unit, 8);
  if (MIN_MAGNIFICATION * sourceSide > SIDE_SHARES[0] * Math.min(view.width, view.height)) return null;
  const box = chooseBox(context, { x, y, width: sourceSide, height: sourceSide });
  const unit = (2 * REACH * geometry.eps) / box.width;
  const zoom = view.zoom * (view.unit / unit) ** 2;
  const insetView = createView(getCoordinates(points, focusPoint), [box.width, box.height], unit, zoom, {
    l: 0,
    r: 0,
    t: 0,
    b: 0,
  });
  const [across, down] = [Math.sign(box.x - x) || 1, Math.sign(box.y - y) || 1];
  const corners =
    Math.abs(box.y - y) < (box.height - sourceSide) / 2
      ? [
          [across, -1, -across, -1],
          [across, 1, -across, 1],
        ]
      : [
          [across, -down, across, -down],
          [-across, down, -across, down],
        ];
  const lines = corners.map(([u, v, boxU, boxV]) =>
    traceLine(
      [x + (u * sourceSide) / 2, y + (v * sourceSide) / 2],
      [box.x + (boxU * box.width) / 2, box.y + (boxV * box.height) / 2],
    ),
  );
  const shapes = [
    createShape(traceRectangle(x, y, sourceSide / 2) + lines.join(""), {
      stroke: withOpacity(theme.colors.soft, 0.65),
      width: 1,
    }),
  ];
  return { box, context: { points, view: insetView, theme }, shapes };
}

/**
 * @param {Protocol.Overlay[]} overlays
 * @returns {Protocol.Overlay[]} Those that stay legible on a dense set at its own scale.
 */
export const selectCoarseOverlays = (overlays) =>
  overlays.filter(({ kind }) => kind === "ball" || kind === "ellipse" || kind === "cursor");
