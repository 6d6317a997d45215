/** Overlays from predecon/view/figures/overlays.py as shapes, at any progress of a transition. */
import { buildMarkerShapes, computePointSize } from "./markers.js";
import {
  createShape,
  traceArrow,
  traceDot,
  traceEllipse,
  traceLine,
  traceNeighborhood,
  traceRectangle,
} from "./paths.js";
import { getHalfAxes } from "./regions.js";
import { getClusterColor, withOpacity } from "./theme.js";
import { clamp, interpolate, locatePoint, toPixels } from "./viewport.js";

const MAX_OUTSIDE_MARKS = 60;
const SPREAD_OFFSET = 9; // pixels between the ball and the bars

/** The part of a transition in which each kind enters. @type {Partial<Record<Protocol.OverlayKind, Pair>>} */
const ENTRY_INTERVALS = {
  ball: [0, 0.8],
  spread: [0, 0.45],
  ellipse: [0.2, 1],
  other_ellipse: [0.1, 1],
  edge: [0, 0.6],
  broken_edge: [0, 0.6],
  arrow: [0, 0.75],
};

/** The progress at which points take their new styles: when the arrows have arrived. */
export const STYLE_SWITCH_PROGRESS = 0.75;

/** @param {number} progress */
export const easeInOut = (progress) => progress * progress * (3 - 2 * progress);

/**
 * @param {Protocol.OverlayKind} kind
 * @param {number[]} points
 * @param {string} [text]
 * @returns {Protocol.Overlay}
 */
export const createOverlay = (kind, points, text = "") => ({ kind, points, origins: [], text });

class OverlayRenderer {
  /**
   * @param {RenderContext} context
   * @param {Frame} frame
   * @param {Transition} transition
   */
  constructor(context, frame, transition) {
    this.context = context;
    this.frame = frame;
    this.transition = transition;
    this.colors = context.theme.colors;
    this.scale = context.theme.scale;
    this.pointSize = computePointSize(context);
    this.radius = frame.geometry.eps / context.view.unit;
  }

  /**
   * @param {Protocol.Overlay} overlay
   * @returns {boolean} Whether the previous frame lacked it.
   */
  isEntering({ kind, points }) {
    return !this.transition.previous?.overlays.some(
      (old) => old.kind === kind && String(old.points) === String(points),
    );
  }

  /** @param {Protocol.OverlayKind} kind */
  getKindProgress(kind) {
    const [start, end] = ENTRY_INTERVALS[kind] ?? [0, 1];
    return easeInOut(clamp((this.transition.progress - start) / (end - start), 0, 1));
  }

  /** @param {Protocol.Overlay} overlay */
  getProgress(overlay) {
    return this.transition.progress < 1 && this.isEntering(overlay) ? this.getKindProgress(overlay.kind) : 1;
  }

  /** @param {number} point */
  locate(point) {
    return locatePoint(this.context, point);
  }

  /** @param {Protocol.Overlay} overlay */
  buildBalls(overlay) {
    const radius = this.radius * this.getProgress(overlay);
    const path = overlay.points.map((point) =>
      traceNeighborhood(this.frame.geometry.metric, this.locate(point), [radius, radius]),
    );
    const { soft } = this.colors;
    return [
      createShape(path.join(""), {
        stroke: soft,
        width: 1.3 * this.scale,
        fill: withOpacity(soft, 0.08),
        isBelow: true,
      }),
    ];
  }

  /**
   * A new ellipse starts as the ball, and an old one as it was.
   * @param {Protocol.Overlay} overlay
   */
  buildEllipses(overlay) {
    const { geometry } = this.frame;
    const previousGeometry = this.isEntering(overlay) ? undefined : this.transition.previous?.geometry;
    const progress = this.getKindProgress(overlay.kind);
    const path = overlay.points.map((point) => {
      const start = previousGeometry ? getHalfAxes(previousGeometry, point) : [geometry.eps, geometry.eps];
      const halfAxes = getHalfAxes(geometry, point).map(
        (end, axis) => interpolate(start[axis], end, progress) / this.context.view.unit,
      );
      return traceNeighborhood(geometry.metric, this.locate(point), halfAxes);
    });
    const { ink, glow, other } = this.colors;
    const isOne = overlay.points.length <= 2;
    const style =
      overlay.kind === "ellipse"
        ? { stroke: ink, fill: withOpacity(glow, isOne ? 0.42 : 0.22) }
        : { stroke: other, fill: withOpacity(other, 0.2) };
    return [createShape(path.join(""), { ...style, width: (isOne ? 1.7 : 1) * this.scale, isBelow: true })];
  }

  /**
   * A bar beside the ball for each axis: one standard deviation each way, with ticks at √delta.
   * @param {Protocol.Overlay} overlay
   */
  buildSpreads(overlay) {
    const { spreads, ellipses, ellipseIndices } = this.frame.geometry;
    if (!spreads || !ellipseIndices) return [];
    const [point] = overlay.points;
    const [x, y] = this.locate(point);
    const offset = this.radius + SPREAD_OFFSET * this.scale;
    const threshold = spreads.threshold * this.radius;
    const tick = 6 * this.scale;
    return [spreads.x, spreads.y].flatMap((values, axis) => {
      /**
       * @param {number} along
       * @param {number} across
       * @returns {Pair}
       */
      const toPosition = (along, across) =>
        axis ? [x - offset + across, y + along] : [x + along, y + offset + across];
      const length = values[point] * this.radius * this.getProgress(overlay);
      const stroke = ellipses[ellipseIndices[point]].isPreferred[axis] ? this.colors.glow : this.colors.soft;
      const bracket = [-threshold, threshold].map((along) =>
        traceLine(toPosition(along, -tick), toPosition(along, tick)),
      );
      return [
        createShape(traceLine(toPosition(-threshold, 0), toPosition(threshold, 0)) + bracket.join(""), {
          stroke: this.colors.ink,
          width: 1,
          isBelow: true,
        }),
        createShape(traceLine(toPosition(-length, 0), toPosition(length, 0)), { stroke, width: 6 * this.scale }),
      ];
    });
  }

  /**
   * A small set gets rings. On a dense set those would merge, so all other points are dimmed instead.
   * @param {Protocol.Overlay} overlay
   */
  buildHighlights(overlay) {
    const { points, view } = this.context;
    const ball = this.frame.overlays.find(({ kind }) => kind === "ball");
    const progress = ball ? this.getProgress(ball) : 1;
    const [centerX, centerY] = this.locate((ball ?? overlay).points[0]);
    const reached = overlay.points.filter((point) => {
      const [x, y] = this.locate(point);
      return progress === 1 || Math.hypot(x - centerX, y - centerY) <= progress * this.radius;
    });
    if (points.isSmall) {
      const cursor = this.frame.overlays.find(({ kind }) => kind === "cursor")?.points[0];
      const rings = reached.filter((point) => point !== cursor).map((point) => this.traceRing(point, 4));
      return [createShape(rings.join(""), { stroke: withOpacity(this.colors.ink, 0.7), width: 1.2 * this.scale })];
    }
    const veil = createShape(traceRectangle(0, 0, view.width, view.height), {
      fill: withOpacity(this.colors.paper, 0.7),
      isBelow: true,
    });
    const markers = buildMarkerShapes(
      this.context,
      selectStyleCodes(this.frame, this.transition),
      reached,
      this.colors.ink,
    );
    return [veil, ...markers.map((shape) => /** @type {Shape} */ ({ ...shape, layer: "above" }))];
  }

  /**
   * @param {number} point
   * @param {number} gap
   */
  traceRing(point, gap) {
    const [x, y] = this.locate(point);
    return traceEllipse(x, y, this.pointSize / 2 + gap * this.scale);
  }

  /**
   * A slashed ring on each point. Many would merge; the highlight of the true neighbors dims those instead.
   * @param {Protocol.Overlay} overlay
   */
  buildOutsideMarks({ points }) {
    if (points.length > MAX_OUTSIDE_MARKS) return [];
    const gap = this.context.points.isSmall ? 3 : 1.5;
    const reach = (this.pointSize / 2 + gap * this.scale) * Math.SQRT1_2;
    const path = points.map((point) => {
      const [x, y] = this.locate(point);
      return this.traceRing(point, gap) + traceLine([x - reach, y + reach], [x + reach, y - reach]);
    });
    return [createShape(path.join(""), { stroke: this.colors.red, width: 1.4 * this.scale })];
  }

  /** @param {Protocol.Overlay} overlay */
  buildCursors({ points }) {
    const path = points.map((point) => this.traceRing(point, this.context.points.isSmall ? 6 : 3.5));
    return [createShape(path.join(""), { stroke: this.colors.ink, width: 2 * this.scale })];
  }

  /** @param {Protocol.Overlay} overlay */
  buildEdges(overlay) {
    const progress = this.getProgress(overlay);
    const { isSmall, styles } = this.context.points;
    const segments = overlay.points.map((point, index) => {
      const start = this.locate(overlay.origins[index]);
      return [start, this.locate(point).map((end, axis) => interpolate(start[axis], end, progress))];
    });
    const { ink, other, muted, paper } = this.colors;
    const lines = segments.map((segment) => traceLine(...segment)).join("");
    if (overlay.kind === "graph_edge")
      return [createShape(lines, { stroke: withOpacity(muted, 0.6), width: isSmall ? 2.5 : 1, isBelow: true })];
    if (overlay.kind === "edge") return [createShape(lines, { stroke: withOpacity(ink, 0.7), width: 2 * this.scale })];
    if (overlay.kind === "broken_edge")
      return [createShape(lines, { stroke: other, width: 2.5 * this.scale, dash: "2px,5px" })];

    const isChain = new Set(overlay.origins).size > 1;
    const isProminent = isSmall || isChain || segments.length <= 3;
    const path = isProminent
      ? segments.map(([start, end]) => traceArrow(start, end, 7 * this.scale, 0.65 * this.pointSize)).join("")
      : lines;
    const shapes = [
      createShape(path, {
        stroke: withOpacity(ink, isProminent ? 1 : 0.3),
        width: (isProminent ? 1.8 : 1) * this.scale,
      }),
    ];
    if (isChain && !isSmall) shapes.unshift(createShape(path, { stroke: paper, width: 6 * this.scale, isBelow: true }));
    if (progress < 1) {
      // The cluster's color travels along each arrow to the point that joins.
      const stroke = getClusterColor(this.context.theme, styles[this.frame.styleCodes[overlay.origins[0]]].color);
      shapes.push(
        createShape(segments.map(([, [x, y]]) => traceDot(x, y)).join(""), { stroke, width: 0.85 * this.pointSize }),
      );
    }
    return shapes;
  }

  /**
   * @param {Protocol.Overlay} overlay
   * @returns {Shape[]}
   */
  buildShapes(overlay) {
    if (!overlay.points.length) return [];
    switch (overlay.kind) {
      case "ball":
        return this.buildBalls(overlay);
      case "ellipse":
      case "other_ellipse":
        return this.buildEllipses(overlay);
      case "spread":
        return this.buildSpreads(overlay);
      case "highlight":
        return this.buildHighlights(overlay);
      case "outside":
        return this.buildOutsideMarks(overlay);
      case "cursor":
        return this.buildCursors(overlay);
      case "label":
      case "other_label":
        return [];
      default:
        return this.buildEdges(overlay);
    }
  }
}

/**
 * @param {Frame} frame
 * @param {Transition} transition
 * @returns {Uint8Array} The previous frame's styles until the switch, and then this frame's.
 */
export function selectStyleCodes({ styleCodes }, { previous, progress }) {
  return progress < STYLE_SWITCH_PROGRESS && previous?.styleCodes.length === styleCodes.length
    ? previous.styleCodes
    : styleCodes;
}

/**
 * @param {RenderContext} context
 * @param {Frame} frame
 * @param {Protocol.Overlay[]} overlays
 * @param {Transition} transition
 * @returns {Shape[]}
 */
export function buildOverlayShapes(context, frame, overlays, transition) {
  const renderer = new OverlayRenderer(context, frame, transition);
  // A highlight dims what was drawn before it.
  const ordered = overlays.toSorted(
    (first, second) => Number(second.kind === "highlight") - Number(first.kind === "highlight"),
  );
  return ordered.flatMap((overlay) => renderer.buildShapes(overlay)).filter(({ path }) => path);
}

/**
 * @param {RenderContext} context
 * @param {Decoration} decoration
 * @returns {Shape[]} The edits that the workspace has not answered yet.
 */
export function buildPendingEditShapes(context, { addedCoordinates, erasedCoordinates }) {
  const { ink, paper } = context.theme.colors;
  const size = computePointSize(context);
  /** @param {Pair[]} coordinates */
  const traceDots = (coordinates) =>
    coordinates
      .map((pair) => toPixels(context.view, pair))
      .map(([x, y]) => traceDot(x, y))
      .join("");
  return [
    createShape(traceDots(addedCoordinates), { stroke: ink, width: 0.7 * size }),
    createShape(traceDots(erasedCoordinates), { stroke: withOpacity(paper, 0.85), width: 1.4 * size }),
  ].filter(({ path }) => path);
}
