/** Panels of points outside the player. */
import { createElement } from "../common/dom.js";
import { roundWithMagnet } from "../player/editor.js";
import { Board } from "../plot/board.js";
import { buildHintOverlays } from "../plot/hints.js";
import { bindGestures, bindZooming, createPanGesture, findPointsNear, Hover } from "../plot/pointer.js";

export class Figure {
  /** @type {Protocol.FigurePayload | undefined} */
  #payload;
  #fittedKey = "";

  /** @param {import("./pane.js").PartOptions & {showsHeldShape?: boolean, onPointClick?: (point: number) => void}} options */
  constructor({ client, signal, choose, showsHeldShape, onPointClick }) {
    this.client = client;
    this.board = new Board({ signal, onDrawn: () => this.root.setAttribute("data-drawn", "still") });
    this.tools = createElement("div", { class: "lab-figure-tools" }, this.board.createZoomButtons());
    this.root = createElement("div", { class: "lab-figure" }, this.board.root, this.tools);
    const hover = new Hover(this.board);
    this.board.decorate = (context, frame) => ({
      overlays: this.#payload?.isZoomable
        ? buildHintOverlays(context, frame, hover.point, showsHeldShape ? client.drag?.shape : null)
        : [],
      addedCoordinates: [],
      erasedCoordinates: [],
    });
    if (showsHeldShape) client.addListener("drag", () => this.board.redraw(), signal);
    bindGestures(this.board, (start) => this.#beginGesture(start, choose, onPointClick));
  }

  /**
   * @param {Pair} start
   * @param {((choices: Record<string, string>) => void) | undefined} choose
   * @param {(point: number) => void} [onPointClick]
   * @returns {Gesture}
   */
  #beginGesture(start, choose, onPointClick) {
    const { context } = this.board;
    const near = context ? findPointsNear(context, start, 22) : [];
    if (onPointClick && near.length) return { end: (_, wasDragged) => wasDragged || onPointClick(near[0]) };
    if (!context || !near.includes(this.#payload?.draggablePoint ?? -1)) {
      return this.#payload?.isZoomable ? createPanGesture(this.board, start) : {};
    }
    const finish = () => this.client.setDrag(null);
    return {
      claimsTouch: true,
      drag: (coordinates) => {
        if (!this.client.drag) this.client.setDrag({ shape: null });
        const [x, y] = roundWithMagnet(context, coordinates).map(String);
        choose?.({ x, y });
      },
      end: finish,
      cancel: finish,
    };
  }

  /**
   * @param {Protocol.FigurePayload} payload
   * @param {Protocol.PointsPayload} scenePoints
   * @param {{bounds?: number[], isAnimated?: boolean}} [motion]
   */
  update(payload, scenePoints, { bounds, isAnimated } = {}) {
    const points = payload.points ?? scenePoints;
    if (payload.isZoomable && !this.#payload) bindZooming(this.board);
    this.#payload = payload;
    this.root.style.setProperty("--height", `${payload.height}px`);
    this.root.classList.toggle("has-draggable-point", payload.draggablePoint !== null);
    this.root.dataset.drawn = "";
    this.tools.hidden = !payload.isZoomable;
    const target = bounds ?? points.bounds;
    this.board.show(points, payload.panels, {
      bounds: String(target) === this.#fittedKey ? undefined : target,
      isAnimated,
    });
    this.#fittedKey = String(target);
  }
}

/**
 * @param {Protocol.PanelPayload[]} panels
 * @returns {Protocol.FigurePayload} A zoomable figure of the scene's points.
 */
export const wrapPanels = (panels) => ({
  type: "figure",
  panels,
  points: null,
  height: 400,
  isZoomable: true,
  draggablePoint: null,
});
