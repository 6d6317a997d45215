/** The mouse, pen or fingers on a board. One finger scrolls the page unless a gesture claims it; two zoom and pan. */
import { findTarget } from "../common/dom.js";
import { clamp, getPointerCoordinates, isInView } from "./viewport.js";

/** @import { Board } from "./board.js" */

const DRAG_PIXELS = 5;
const TAP_PIXELS = 10;

/**
 * @param {RenderContext} context
 * @param {Pair} coordinates
 * @param {number} [pixels]
 * @returns {number[]} The points that are drawn within that many pixels, the nearest first.
 */
export function findPointsNear({ points, view, theme }, [x, y], pixels = 14) {
  const reach = pixels * theme.scale * view.unit;
  /** @param {number} point */
  const measure = (point) => Math.hypot(points.x[point] - x, points.y[point] - y);
  const near = [];
  for (let point = 0; point < points.x.length; point++) {
    if (Math.abs(points.x[point] - x) <= reach && measure(point) <= reach) near.push(point);
  }
  return near.sort((first, second) => measure(first) - measure(second));
}

/**
 * @param {View} view
 * @param {Pair} coordinates
 * @returns {Pair} The nearest coordinates at which a point is fully visible.
 */
export const clampToView = ({ x, y, unit }, coordinates) =>
  [x, y].map(([low, high], axis) => clamp(coordinates[axis], low + 5 * unit, high - 5 * unit));

/**
 * @param {Board} board
 * @param {Pair} start
 * @param {(coordinates: Pair) => void} [onClick]
 * @returns {Gesture}
 */
export function createPanGesture(board, start, onClick) {
  const { center } = board.viewport;
  return {
    drag(coordinates) {
      board.viewport.panTo(center.map((value, axis) => value + start[axis] - coordinates[axis]));
      board.redraw();
    },
    end: (coordinates, wasDragged) => wasDragged || onClick?.(coordinates),
  };
}

/**
 * @param {Board} board
 * @param {HTMLElement} plot
 * @param {TouchEvent} event
 * @returns {{center: Pair, span: number} | null}
 */
function measurePinch({ context }, plot, { touches }) {
  if (!context || touches.length !== 2) return null;
  const [first, second] = touches;
  const middle = { clientX: (first.clientX + second.clientX) / 2, clientY: (first.clientY + second.clientY) / 2 };
  return {
    center: getPointerCoordinates(context.view, plot, middle),
    span: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY),
  };
}

/** @param {Board} board */
export function bindZooming(board) {
  const { root, viewport } = board;
  root.addEventListener(
    "wheel",
    (event) => {
      const plot = findTarget(event, ".lab-plot");
      if (!plot || !board.context || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      viewport.zoomBy(
        Math.exp(-clamp(event.deltaY, -30, 30) / 100),
        getPointerCoordinates(board.context.view, plot, event),
      );
      board.redraw();
    },
    { passive: false },
  );

  /** @type {ReturnType<typeof measurePinch>} */
  let pinch = null;
  /** @param {TouchEvent} event */
  const handlePinch = (event) => {
    const plot = findTarget(event, ".lab-plot");
    const current = plot && measurePinch(board, plot, event);
    if (current && event.cancelable) event.preventDefault();
    if (event.type === "touchstart" || !current || !pinch || !board.context) {
      pinch = current;
      return;
    }
    // The coordinates that were between the fingers at the start stay between them.
    const { center } = pinch;
    const { x, y } = board.context.view;
    const drawnCenter = [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2];
    viewport.panTo(drawnCenter.map((value, axis) => value + center[axis] - current.center[axis]));
    viewport.zoomBy(current.span / pinch.span, center);
    pinch.span = current.span;
    board.redraw();
  };
  root.addEventListener("touchstart", handlePinch, { passive: false });
  root.addEventListener("touchmove", handlePinch, { passive: false });
}

/**
 * @param {Board} board
 * @param {(start: Pair, isTouch: boolean) => Gesture} beginGesture
 */
export function bindGestures(board, beginGesture) {
  /** @type {{gesture: Gesture, abortController: AbortController} | null} */
  let active = null;
  const finishGesture = () => {
    const gesture = active?.gesture;
    active?.abortController.abort();
    active = null;
    return gesture;
  };
  const cancelGesture = () => finishGesture()?.cancel?.();

  board.root.addEventListener(
    "touchstart",
    (event) => active?.gesture.claimsTouch && event.cancelable && event.preventDefault(),
    { passive: false },
  );
  board.root.addEventListener("pointerdown", (down) => {
    cancelGesture();
    const plot = findTarget(down, ".lab-plot");
    if (!plot || !board.context || down.button !== 0 || !down.isPrimary || findTarget(down, ".lab-magnifier")) return;
    const { view } = board.context;
    const start = getPointerCoordinates(view, plot, down);
    if (!isInView(view, start)) return;
    const isTouch = down.pointerType === "touch";
    const gesture = beginGesture(start, isTouch);
    active = { gesture, abortController: new AbortController() };
    const options = { signal: active.abortController.signal };
    let wasDragged = false;
    plot.setPointerCapture(down.pointerId);
    plot.addEventListener(
      "pointermove",
      (event) => {
        wasDragged ||=
          Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > (isTouch ? TAP_PIXELS : DRAG_PIXELS);
        if (wasDragged && isTouch && !gesture.claimsTouch) cancelGesture();
        else if (wasDragged) gesture.drag?.(getPointerCoordinates(view, plot, event));
      },
      options,
    );
    plot.addEventListener(
      "pointerup",
      (event) => finishGesture()?.end?.(wasDragged ? getPointerCoordinates(view, plot, event) : start, wasDragged),
      options,
    );
    plot.addEventListener("pointercancel", cancelGesture, options);
  });
}

/** Tracks the point under the mouse. */
export class Hover {
  /** @type {number | undefined} */
  point;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    board.root.addEventListener("pointermove", (event) => {
      const plot = findTarget(event, ".lab-plot");
      const { context } = board;
      const isPointing =
        plot && context && !event.buttons && event.pointerType !== "touch" && !findTarget(event, ".lab-magnifier");
      this.#setPoint(
        isPointing ? findPointsNear(context, getPointerCoordinates(context.view, plot, event))[0] : undefined,
      );
    });
    board.root.addEventListener("pointerleave", () => this.#setPoint(undefined));
  }

  /** @param {number | undefined} point */
  #setPoint(point) {
    if (point === this.point) return;
    this.point = point;
    this.#board.root.classList.toggle("is-on-point", point !== undefined);
    this.#board.redraw();
  }
}
