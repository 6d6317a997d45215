/** Placing the text in a plot: inside it, clear of other text, and either nearest to its own point or tied to it. */
import { createElement } from "../common/dom.js";
import { computePointSize } from "./markers.js";
import { createShape, traceLine } from "./paths.js";
import { getHalfAxes } from "./regions.js";
import { clamp, getCoordinates, isInView, locatePoint } from "./viewport.js";

const MAX_NAME_LENGTH = 24;
const DIRECTIONS = [
  [1, -1],
  [0, -1],
  [1, 0],
  [-1, -1],
  [-1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
];
const LABEL_GAPS = [0, 14, 30, 48, 68, 90];

/** @type {CanvasRenderingContext2D | null | undefined} */
let measuringContext;

/**
 * @param {Theme} theme
 * @param {string} text
 * @param {number} size
 * @param {boolean} isBold
 */
export function measureText(theme, text, size, isBold) {
  measuringContext ??= createElement("canvas").getContext("2d");
  if (measuringContext) measuringContext.font = `${isBold ? 700 : 400} ${size}px ${theme.font}`;
  const lines = text.split("\n");
  const width = Math.max(...lines.map((line) => measuringContext?.measureText(line).width ?? 0));
  return { width: width + 2, height: size * (1.3 * lines.length - 0.25) };
}

/**
 * @param {Box} first
 * @param {Box} second
 * @returns {number} The area that they share.
 */
export function computeOverlap(first, second) {
  const width =
    Math.min(first.x + first.width / 2, second.x + second.width / 2) -
    Math.max(first.x - first.width / 2, second.x - second.width / 2);
  const height =
    Math.min(first.y + first.height / 2, second.y + second.height / 2) -
    Math.max(first.y - first.height / 2, second.y - second.height / 2);
  return Math.max(width, 0) * Math.max(height, 0);
}

/**
 * @param {Box} box
 * @param {Pair} pixel
 * @returns {Pair}
 */
const findNearestInBox = (box, [x, y]) => [
  clamp(x, box.x - box.width / 2, box.x + box.width / 2),
  clamp(y, box.y - box.height / 2, box.y + box.height / 2),
];

/**
 * @param {Box} box
 * @param {Pair} pixel
 */
function measureDistance(box, pixel) {
  const [x, y] = findNearestInBox(box, pixel);
  return Math.hypot(x - pixel[0], y - pixel[1]);
}

/**
 * @param {Box} box
 * @param {Pair} own
 * @param {Pair[]} pixels
 */
const isNearestToOwn = (box, own, pixels) =>
  pixels.every((pixel) => measureDistance(box, pixel) >= measureDistance(box, own) - 0.01);

/**
 * @param {Box} box
 * @param {Pair} own
 * @param {Pair[]} pixels
 * @returns {boolean} Whether every other point is a third further from the box's center.
 */
function isClearlyNearestToOwn(box, own, pixels) {
  const measure = (/** @type {Pair} */ [x, y]) => Math.hypot(x - box.x, y - box.y);
  return pixels.every((pixel) => String(pixel) === String(own) || measure(pixel) >= (4 / 3) * measure(own));
}

/**
 * @param {View} view
 * @param {Box} box
 */
const isInsidePlot = (view, { x, y, width, height }) =>
  x >= width / 2 && y >= height / 2 && x + width / 2 <= view.width && y + height / 2 <= view.height;

/**
 * @param {Pair} pixel
 * @param {{width: number, height: number}} size
 * @param {number} gap
 * @returns {Box[]} In order of preference.
 */
function listCandidates([x, y], size, gap) {
  return DIRECTIONS.map(([across, down]) => {
    const distance = across && down ? 0.72 * gap : gap;
    return { x: x + across * (distance + size.width / 2), y: y + down * (distance + size.height / 2), ...size };
  });
}

/**
 * @param {RenderContext} context
 * @returns {number[]}
 */
const listVisiblePoints = ({ points, view }) =>
  [...points.x.keys()].filter((point) => isInView(view, getCoordinates(points, point)));

/**
 * A small set's names. Points at one location share a label. A name without room appears when zoomed in.
 * @param {RenderContext} context
 * @returns {Label[]}
 */
export function placeNames(context) {
  const { points, view, theme } = context;
  if (!points.isSmall) return [];
  const visible = listVisiblePoints(context);
  const pixels = visible.map((point) => locatePoint(context, point));
  const pointSize = computePointSize(context);
  const size = (view.width < 300 ? 12 : 14) * theme.scale;
  const isRed = (/** @type {number[]} */ group) => group.includes(points.redIndex ?? -1);
  const groups = [...Map.groupBy(visible, (point) => getCoordinates(points, point).join()).values()];
  /** @type {Label[]} */
  const labels = [];
  for (const group of groups.sort((first, second) => Number(isRed(second)) - Number(isRed(first)))) {
    const names = group.map((point) => points.names[point]).join(", ");
    const text = names.length > MAX_NAME_LENGTH ? `${names.slice(0, MAX_NAME_LENGTH - 1)}…` : names;
    const own = locatePoint(context, group[0]);
    const candidates = listCandidates(own, measureText(theme, text, size, false), 0.85 * pointSize + 1).filter(
      (candidate) =>
        isInsidePlot(view, candidate) &&
        isNearestToOwn(candidate, own, pixels) &&
        labels.every((label) => !computeOverlap(candidate, label)),
    );
    const box = candidates.find((candidate) => isClearlyNearestToOwn(candidate, own, pixels)) ?? candidates[0];
    if (box)
      labels.push({ ...box, text, size, isBold: false, color: isRed(group) ? theme.colors.red : theme.colors.ink });
  }
  return labels;
}

/**
 * @param {RenderContext} context
 * @param {Protocol.Geometry} geometry
 * @param {Protocol.Overlay[]} overlays
 * @returns {Box[]} The thin ellipses, the bars and the highlighted points.
 */
function listObstacles(context, geometry, overlays) {
  const { unit } = context.view;
  const radius = geometry.eps / unit;
  const side = 1.6 * computePointSize(context);
  return overlays.flatMap(({ kind, points }) =>
    points.slice(0, 60).flatMap((point) => {
      const [x, y] = locatePoint(context, point);
      if (kind === "spread")
        return [
          { x, y: y + radius + 9, width: 2 * radius, height: 14 },
          { x: x - radius - 9, y, width: 14, height: 2 * radius },
        ];
      if (kind !== "ellipse" && kind !== "other_ellipse") return [{ x, y, width: side, height: side }];
      const [width, height] = getHalfAxes(geometry, point).map((length) => (2 * length) / unit + 6);
      return Math.min(width, height) < 50 ? [{ x, y, width, height }] : [];
    }),
  );
}

/**
 * @param {RenderContext} context
 * @param {Protocol.Geometry} geometry
 * @param {Protocol.Overlay[]} overlays
 * @param {Label[]} names
 * @returns {Label[]} The label overlays, each where it covers least.
 */
export function placeLabels(context, geometry, overlays, names) {
  const { points, view, theme } = context;
  const requested = overlays
    .filter(
      ({ kind, text, points: [point] }) =>
        kind.endsWith("label") && text && isInView(view, getCoordinates(points, point)),
    )
    .sort((first, second) => first.kind.localeCompare(second.kind));
  if (!requested.length) return [];
  const pointSize = computePointSize(context);
  const size = (view.width < 300 ? 12.5 : 14.5) * theme.scale;
  const pixels = (points.isSmall ? listVisiblePoints(context) : requested.map((overlay) => overlay.points[0])).map(
    (point) => locatePoint(context, point),
  );
  const markers = pixels.map(([x, y]) => ({ x, y, width: 1.5 * pointSize, height: 1.5 * pointSize }));
  const obstacles = [...markers, ...listObstacles(context, geometry, overlays)];
  const texts = [...names];
  return requested.map(({ kind, text, points: [point] }) => {
    const own = locatePoint(context, point);
    const dimensions = measureText(theme, text, size, true);
    const candidates = LABEL_GAPS.flatMap((gap) =>
      listCandidates(own, dimensions, pointSize + 4 + gap * theme.scale).map((box) => {
        const x = clamp(box.x, box.width / 2 + 1, view.width - box.width / 2 - 1);
        const inside = { ...box, x, y: clamp(box.y, box.height / 2 + 1, view.height - box.height / 2 - 1) };
        const needsLeader = gap > 0 || !isNearestToOwn(inside, own, pixels);
        const sumOverlaps = (/** @type {Box[]} */ boxes) =>
          boxes.reduce((sum, other) => sum + computeOverlap(inside, other), 0);
        return {
          box: inside,
          needsLeader,
          cost:
            sumOverlaps(obstacles) + 4 * sumOverlaps(texts) + gap + (needsLeader ? 25 : 0) + (box.y < own[1] ? 1 : 0),
        };
      }),
    );
    const { box, needsLeader } = candidates.reduce((best, next) => (next.cost < best.cost ? next : best));
    const color = kind === "label" ? theme.colors.ink : theme.colors.other;
    const label = {
      ...box,
      text,
      size,
      isBold: true,
      color,
      leader: needsLeader ? [own, findNearestInBox(box, own)] : undefined,
    };
    texts.push(label);
    return label;
  });
}

/**
 * @param {Label[]} labels
 * @returns {Shape[]}
 */
export const buildLeaderShapes = (labels) =>
  labels.flatMap(({ leader, color }) =>
    leader ? [createShape(traceLine(...leader), { stroke: color, width: 1, isBelow: true })] : [],
  );

/**
 * @param {Theme} theme
 * @returns {string} A text shadow in the paper's color, which keeps text legible over lines.
 */
export const createHalo = ({ colors }) =>
  ["-2px 0", "2px 0", "0 -2px", "0 2px"]
    .map((offset) => `${offset} 1px ${colors.paper.replaceAll(" ", "")}`)
    .join(", ");
