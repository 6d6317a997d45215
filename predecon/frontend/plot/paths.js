/**
 * SVG paths in pixels, for Plotly's path shapes. One shape holds all marks of one style, which is several times
 * faster than scatter traces. The style sheet gives lines round caps, so a path of length 0 is a dot.
 */

const BEZIER_HANDLE = 0.5523; // four cubic curves with this handle length approximate an ellipse
const MAX_PIXELS = 1e6; // SVG's numbers have single precision

/**
 * @param {number} x
 * @param {number} y
 */
const formatVertex = (x, y) => `${Math.round(x * 10) / 10},${Math.round(y * 10) / 10}`;

/**
 * @param {number} x
 * @param {number} y
 */
export const traceDot = (x, y) => `M${formatVertex(x, y)}Z`;

/** @param {...Pair} vertices */
export const traceLine = (...vertices) => `M${vertices.map(([x, y]) => formatVertex(x, y)).join("L")}`;

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export const traceCross = (x, y, radius) =>
  traceLine([x - radius, y - radius], [x + radius, y + radius]) +
  traceLine([x - radius, y + radius], [x + radius, y - radius]);

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export const traceDiamond = (x, y, radius) =>
  `${traceLine([x - radius, y], [x, y - radius], [x + radius, y], [x, y + radius])}Z`;

/**
 * @param {number} x
 * @param {number} y
 * @param {number} halfWidth
 * @param {number} [halfHeight]
 */
export const traceRectangle = (x, y, halfWidth, halfHeight = halfWidth) =>
  `${traceLine([x - halfWidth, y - halfHeight], [x + halfWidth, y - halfHeight], [x + halfWidth, y + halfHeight], [x - halfWidth, y + halfHeight])}Z`;

/**
 * @param {number} x
 * @param {number} y
 * @param {number} halfWidth
 * @param {number} [halfHeight]
 */
export function traceEllipse(x, y, halfWidth, halfHeight = halfWidth) {
  let path = `M${formatVertex(x + halfWidth, y)}`;
  for (const [u, v] of [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ]) {
    const controls = [
      [u - BEZIER_HANDLE * v, v + BEZIER_HANDLE * u],
      [BEZIER_HANDLE * u - v, u + BEZIER_HANDLE * v],
      [-v, u],
    ];
    path += `C${controls.map(([across, down]) => formatVertex(x + across * halfWidth, y + down * halfHeight)).join(" ")}`;
  }
  return `${path}Z`;
}

/**
 * @param {string} metric
 * @param {Pair} center
 * @param {Pair} halfAxes
 * @returns {string} A ball of that metric, or an ellipse.
 */
export function traceNeighborhood(metric, [x, y], halfAxes) {
  const [halfWidth, halfHeight] = halfAxes.map((length) => Math.min(length, MAX_PIXELS));
  if (metric === "manhattan") return traceDiamond(x, y, halfWidth);
  if (metric === "chebyshev") return traceRectangle(x, y, halfWidth);
  return traceEllipse(x, y, halfWidth, halfHeight);
}

/**
 * @param {Pair} start
 * @param {Pair} end
 * @param {number} headLength
 * @param {number} clearance The tip stops this far before the end.
 */
export function traceArrow(start, end, headLength, clearance) {
  const angle = Math.atan2(start[1] - end[1], start[0] - end[0]);
  /**
   * @param {Pair} from
   * @param {number} length
   * @param {number} turn
   */
  const stepBack = ([x, y], length, turn) => [x + Math.cos(angle + turn) * length, y + Math.sin(angle + turn) * length];
  if (Math.hypot(end[0] - start[0], end[1] - start[1]) < headLength + clearance) return traceLine(start, end);
  const tip = stepBack(end, clearance, 0);
  return traceLine(start, tip) + traceLine(stepBack(tip, headLength, 0.5), tip, stepBack(tip, headLength, -0.5));
}

/**
 * @param {string} path
 * @param {{stroke?: string, width?: number, fill?: string, dash?: string, isBelow?: boolean}} style
 * @returns {Shape}
 */
export function createShape(path, { stroke = "rgba(0,0,0,0)", width = 0, fill = "rgba(0,0,0,0)", dash, isBelow }) {
  return {
    type: "path",
    path,
    layer: isBelow ? "below" : "above",
    fillcolor: fill,
    fillrule: "nonzero",
    line: { color: stroke, width, dash },
  };
}
