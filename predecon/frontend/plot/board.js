/** Panels side by side that show the same points at the same zoom, and the clock of their transitions. */
import { createButton, createElement, createGroup } from "../common/dom.js";
import { easeInOut } from "./overlays.js";
import { Panel } from "./panel.js";
import { hasOtherAxes, Rotation } from "./rotation.js";
import { readTheme, watchAppearance } from "./theme.js";
import { interpolate, Viewport } from "./viewport.js";

const TRANSITION_MILLISECONDS = 340;
const ZOOM_FACTOR = 1.6;

export class Board {
  root = createElement("div", { class: "lab-board" });
  viewport = new Viewport();
  /** @type {Protocol.PointsPayload | undefined} */
  points;
  /** @type {Frame[]} */
  frames = [];
  /** @type {RenderContext | undefined} Of the last drawing. */
  context;
  /** @type {(context: RenderContext, frame: Frame) => Decoration} */
  decorate = () => ({ overlays: [], addedCoordinates: [], erasedCoordinates: [] });

  /** @type {Panel[]} */
  #panels = [];
  /** @type {Decoration[] | undefined} */
  #decorations;
  /** @type {{frames: Frame[], bounds?: number[][], start?: number, fixedProgress?: number} | undefined} */
  #transition;
  /** @type {Rotation | undefined} */
  #rotation;
  #animationFrame = 0;
  #options;
  /** @type {HTMLElement[]} */
  #zoomedButtons = [];

  /** @param {{signal: AbortSignal, isNarrated?: boolean, onDrawn?: () => void}} options */
  constructor(options) {
    this.#options = options;
    watchAppearance(this.root, () => this.redraw(), options.signal);
    options.signal.addEventListener("abort", () => {
      cancelAnimationFrame(this.#animationFrame);
      for (const panel of this.#panels.splice(0)) panel.dispose();
    });
  }

  /**
   * A call during a transition takes effect at once.
   * @param {Protocol.PointsPayload} points
   * @param {Frame[]} frames One for each panel.
   * @param {{bounds?: number[], isAnimated?: boolean}} [options] With bounds, the view moves to them.
   */
  show(points, frames, { bounds, isAnimated = false } = {}) {
    const {
      center: [x, y],
      extent,
      zoom,
    } = this.viewport;
    const [halfWidth, halfHeight] = extent.map((length) => length / zoom / 2);
    const allowsMotion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const canAnimate = isAnimated && this.points?.key === points.key && allowsMotion;
    this.#finishTransition();
    if (hasOtherAxes(this.points, points) && (!bounds || bounds === points.bounds)) {
      this.viewport.fit(points.bounds);
      if (allowsMotion && this.context) this.#rotation = new Rotation(this.context.points);
    }
    if (canAnimate)
      this.#transition = {
        frames: this.frames,
        bounds: bounds && [[x - halfWidth, x + halfWidth, y - halfHeight, y + halfHeight], bounds],
      };
    else if (bounds) this.viewport.fit(bounds);
    this.points = points;
    this.frames = frames;
    while (this.#panels.length > frames.length) this.#panels.pop()?.dispose();
    while (this.#panels.length < frames.length) {
      const panel = new Panel(Boolean(this.#options.isNarrated));
      this.#panels.push(panel);
      this.root.append(panel.root);
    }
    for (const [index, frame] of frames.entries()) this.#panels[index].describe(points, frame);
    this.redraw();
  }

  /**
   * Holds a transition from other frames at one progress.
   * @param {Frame[]} frames
   * @param {number} progress
   */
  scrub(frames, progress) {
    this.#finishTransition();
    this.#transition = { frames, fixedProgress: progress };
    this.redraw();
  }

  /** However often this is called, drawing happens once per display frame. */
  redraw() {
    this.#decorations = undefined;
    this.#requestFrame();
  }

  #requestFrame() {
    if (this.#options.signal.aborted) return;
    this.#animationFrame ||= requestAnimationFrame((time) => {
      this.#animationFrame = 0;
      this.#draw(time);
    });
  }

  #finishTransition() {
    if (this.#transition?.bounds) this.viewport.fit(this.#transition.bounds[1]);
    this.#transition = undefined;
  }

  /**
   * @param {number} time
   * @returns {number} The transition's progress.
   */
  #advanceTransition(time) {
    const transition = this.#transition;
    if (!transition) return 1;
    if (transition.fixedProgress !== undefined) return transition.fixedProgress;
    transition.start ??= time - 16;
    const progress = Math.min((time - transition.start) / TRANSITION_MILLISECONDS, 1);
    if (progress === 1) this.#finishTransition();
    else if (transition.bounds) {
      const [from, to] = transition.bounds;
      this.viewport.fit(from.map((value, index) => interpolate(value, to[index], easeInOut(progress))));
    }
    if (progress < 1) this.#requestFrame();
    return progress;
  }

  /** @param {number} time */
  #draw(time) {
    const { frames } = this;
    let { points } = this;
    const { clientWidth = 0, clientHeight = 0 } = this.#panels[0]?.plot ?? {};
    if (!points || clientWidth < 80 || clientHeight < 60) return;
    const progress = this.#advanceTransition(time);
    if (this.#rotation) {
      points = this.#rotation.computePoints(points, time);
      this.viewport.fit(points.bounds);
      if (points === this.points) this.#rotation = undefined;
      else this.#requestFrame();
    }
    const theme = readTheme(this.root);
    const view = this.viewport.computeView(clientWidth, clientHeight, points, theme.scale);
    let { context } = this;
    if (
      context?.points !== points ||
      context.theme !== theme ||
      JSON.stringify(context.view) !== JSON.stringify(view)
    ) {
      context = this.context = { points, view, theme };
    }
    const drawnContext = context;
    this.#decorations ??= frames.map((frame) => this.decorate(drawnContext, frame));
    for (const [index, panel] of this.#panels.entries()) {
      panel.draw(context, frames[index], this.#decorations[index], {
        previous: this.#transition?.frames[index],
        progress,
      });
    }
    for (const button of this.#zoomedButtons) button.hidden = this.viewport.isFitted;
    this.root.dataset.progress = progress.toFixed(2);
    this.root.toggleAttribute("data-rotating", Boolean(this.#rotation));
    this.#options.onDrawn?.();
  }

  /**
   * @param {() => Pair | undefined} [getFocus] The coordinates that zooming in keeps in place.
   * @returns {HTMLElement}
   */
  createZoomButtons(getFocus) {
    /** @param {() => void} change */
    const thenRedraw = (change) => () => {
      change();
      this.redraw();
    };
    const zoomIn = createButton(
      "Zoom in",
      thenRedraw(() => this.viewport.zoomBy(ZOOM_FACTOR, getFocus?.())),
      { icon: "zoomIn", hint: "Zoom in (Ctrl + wheel, or pinch)" },
    );
    this.#zoomedButtons = [
      createButton(
        "Fit all points",
        thenRedraw(() => this.points && this.viewport.fit(this.points.bounds)),
        { icon: "fit" },
      ),
      createButton(
        "Zoom out",
        thenRedraw(() => this.viewport.zoomBy(1 / ZOOM_FACTOR)),
        { icon: "zoomOut" },
      ),
    ];
    for (const button of this.#zoomedButtons) button.hidden = true;
    return createGroup("Zoom", ...this.#zoomedButtons, zoomIn);
  }
}
