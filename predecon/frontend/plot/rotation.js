/** Moving the points from one projection to another. */
import { easeInOut } from "./overlays.js";
import { interpolate } from "./viewport.js";

const ROTATION_MILLISECONDS = 600;

/**
 * @param {Protocol.PointsPayload | undefined} before
 * @param {Protocol.PointsPayload} after
 * @returns {boolean} Whether these are the same points on other axes.
 */
export const hasOtherAxes = (before, after) =>
  before !== undefined &&
  String(before.axisTitles) !== String(after.axisTitles) &&
  before.names.length === after.names.length &&
  before.names.every((name, point) => name === after.names[point]);

export class Rotation {
  /** @type {number | undefined} */
  #startTime;
  #origin;

  /** @param {Protocol.PointsPayload} origin The points as they are drawn now. */
  constructor(origin) {
    this.#origin = origin;
  }

  /**
   * @param {Protocol.PointsPayload} target
   * @param {number} time
   * @returns {Protocol.PointsPayload} The points at that time, with their bounds: `target` itself once it is over.
   */
  computePoints(target, time) {
    this.#startTime ??= time - 16;
    const progress = (time - this.#startTime) / ROTATION_MILLISECONDS;
    const { x, y, bounds } = this.#origin;
    if (progress >= 1 || x.length !== target.x.length) return target;
    /** @param {ArrayLike<number>} start */
    const moveFrom = (start) => (/** @type {number} */ end, /** @type {number} */ index) =>
      interpolate(start[index], end, easeInOut(progress));
    return {
      ...target,
      x: target.x.map(moveFrom(x)),
      y: target.y.map(moveFrom(y)),
      bounds: target.bounds.map(moveFrom(bounds)),
    };
  }
}
