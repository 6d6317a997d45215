/** The zoom that all panels share. Both axes have the same scale, so that a circle is round. */

/** @param {Protocol.PointsPayload} points */
export const hasAxisTitles = (points) => points.isProjection || points.axisTitles.join() !== "x,y";

/**
 * @param {number} from
 * @param {number} to
 * @param {number} progress
 */
export const interpolate = (from, to, progress) => from + (to - from) * progress;

/**
 * @param {number} value
 * @param {number} minimum
 * @param {number} maximum
 */
export const clamp = (value, minimum, maximum) => Math.max(minimum, Math.min(value, maximum));

export class Viewport {
  center = [0, 0];
  extent = [1, 1];
  zoom = 1;
  isFitted = true;

  /** @param {number[]} bounds Left, right, bottom, top. */
  fit([left, right, bottom, top]) {
    this.center = [(left + right) / 2, (bottom + top) / 2];
    const minExtent = Math.max(...this.center.map(Math.abs)) * 1e-12;
    this.extent = [Math.max(right - left, minExtent), Math.max(top - bottom, minExtent)];
    this.zoom = 1;
    this.isFitted = true;
  }

  /**
   * @param {number} factor
   * @param {Pair} [fixed] The coordinates that stay where they are.
   */
  zoomBy(factor, fixed = this.center) {
    const zoom = clamp(this.zoom * factor, 0.05, 1e12);
    this.panTo(this.center.map((center, axis) => interpolate(fixed[axis], center, this.zoom / zoom)));
    this.zoom = zoom;
  }

  /** @param {Pair} center */
  panTo(center) {
    this.center = center;
    this.isFitted = false;
  }

  /**
   * @param {number} outerWidth
   * @param {number} outerHeight
   * @param {Protocol.PointsPayload} points
   * @param {number} scale
   * @returns {View}
   */
  computeView(outerWidth, outerHeight, points, scale) {
    const titleSpace = hasAxisTitles(points) ? 18 : 0;
    const reach = this.extent[1] / this.zoom;
    const integerDigits = Math.floor(Math.log10(Math.abs(this.center[1]) + reach + 1) + 1);
    const digits = Math.min(integerDigits + Math.max(0, Math.ceil(1.2 - Math.log10(reach))), 13);
    const margin = {
      l: Math.round((8 + 7 * digits + titleSpace) * scale),
      r: 6,
      t: 4,
      b: Math.round((20 + titleSpace) * scale),
    };
    const size = [outerWidth - margin.l - margin.r, outerHeight - margin.t - margin.b];
    const unit = Math.max(this.extent[0] / size[0], this.extent[1] / size[1]) / this.zoom;
    return createView(this.center, size, unit, this.zoom, margin);
  }
}

/**
 * @param {Pair} center
 * @param {Pair} size
 * @param {number} unit
 * @param {number} zoom
 * @param {Margin} margin
 * @returns {View}
 */
export function createView(center, size, unit, zoom, margin) {
  const [x, y] = center.map((value, axis) => [value - (size[axis] * unit) / 2, value + (size[axis] * unit) / 2]);
  return { x, y, unit, zoom, width: size[0], height: size[1], margin };
}

/**
 * @param {View} view
 * @param {Pair} coordinates
 * @returns {Pair}
 */
export const toPixels = ({ x, y, unit }, coordinates) => [
  (coordinates[0] - x[0]) / unit,
  (y[1] - coordinates[1]) / unit,
];

/**
 * @param {Protocol.PointsPayload} points
 * @param {number} point
 * @returns {Pair}
 */
export const getCoordinates = ({ x, y }, point) => [x[point], y[point]];

/**
 * @param {RenderContext} context
 * @param {number} point
 * @returns {Pair}
 */
export const locatePoint = ({ points, view }, point) => toPixels(view, getCoordinates(points, point));

/**
 * @param {View} view
 * @param {Pair} coordinates
 */
export const isInView = ({ x, y }, [u, v]) => x[0] <= u && u <= x[1] && y[0] <= v && v <= y[1];

/**
 * @param {Pick<View, "x" | "y" | "margin">} view
 * @param {HTMLElement} plot
 * @param {{clientX: number, clientY: number}} event
 * @returns {Pair} The coordinates under the pointer.
 */
export function getPointerCoordinates({ x, y, margin }, plot, { clientX, clientY }) {
  const box = plot.getBoundingClientRect();
  const across = (clientX - box.left - margin.l) / (box.width - margin.l - margin.r);
  const down = (clientY - box.top - margin.t) / (box.height - margin.t - margin.b);
  return [interpolate(x[0], x[1], across), interpolate(y[1], y[0], down)];
}

/**
 * @param {RenderContext} context
 * @returns {number} The distance between grid lines: 1, 2 or 5 times a power of ten.
 */
export function computeGridStep({ points, view }) {
  if (points.isIntegerGrid && view.unit < 1 / 14 && view.unit > 1 / 400) return 1;
  const minStep = view.unit * Math.max(44, view.margin.l * 1.3);
  const power = 10 ** Math.floor(Math.log10(minStep));
  return power * ([1, 2, 5].find((factor) => power * factor >= minStep) ?? 10);
}
