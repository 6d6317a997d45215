/** One algorithm's panel: its title, its plot, its counts and its caption. */
import { createElement, setText } from "../common/dom.js";
import { Layer } from "./layer.js";
import { planMagnifier, selectCoarseOverlays } from "./magnifier.js";
import { MARKERS } from "./markers.js";
import { buildPendingEditShapes } from "./overlays.js";
import { PlotStack } from "./stack.js";

const MAX_NAMED_QUEUE = 3;
const numberFormat = new Intl.NumberFormat("en-US");

/** @type {Transition} */
export const NO_TRANSITION = { previous: undefined, progress: 1 };

/**
 * @param {Protocol.PointsPayload} points
 * @param {Frame} frame
 * @returns {{state: Protocol.PointState, text: string}[]} The number of points in each state. This is also the
 * legend.
 */
export function listCounts({ styles, names }, { styleCodes, queue }) {
  const countsByCode = new Uint32Array(styles.length);
  for (const code of styleCodes) countsByCode[code]++;
  return /** @type {Protocol.PointState[]} */ (Object.keys(MARKERS)).flatMap((state) => {
    const count = styles.reduce((sum, style, code) => sum + (style.state === state ? countsByCode[code] : 0), 0);
    if (!count && (state === "queued" || state === "unclassified")) return [];
    let text = `${numberFormat.format(count)} ${state}`;
    if (state === "queued" && queue) {
      text += `: ${queue
        .slice(0, MAX_NAMED_QUEUE)
        .map((point) => names[point])
        .join(", ")}${queue.length > MAX_NAMED_QUEUE ? ", …" : ""}`;
    }
    return { state, text };
  });
}

/** @param {number} count */
export const formatClusterCount = (count) => `${numberFormat.format(count)} ${count === 1 ? "cluster" : "clusters"}`;

export class Panel {
  #title = createElement("h2", { class: "lab-title" });
  #clusters = createElement("span", { class: "lab-clusters" });
  #readout = createElement("span", { class: "lab-readout" });
  #head = createElement("div", { class: "lab-panel-head" }, this.#title, this.#clusters, this.#readout);
  #axes = new Layer("axes");
  #stack = new PlotStack();
  #magnifierStack = new PlotStack();
  #magnifierRoot = createElement("div", { class: "lab-magnifier", hidden: "" }, this.#magnifierStack.root);
  plot = createElement(
    "div",
    { class: "lab-plot", role: "img" },
    this.#axes.root,
    this.#stack.root,
    this.#magnifierRoot,
  );
  #counts = createElement("p", { class: "lab-counts" });
  #caption = createElement("p", { class: "lab-caption" });
  root = createElement("div", { class: "lab-panel" }, this.#head, this.plot, this.#counts, this.#caption);
  /**
   * @type {{context: RenderContext, frame: Frame, decoration: Decoration, magnifier: ReturnType<typeof
   * planMagnifier>, overlays: Protocol.Overlay[]} | undefined}
   */
  #plan;

  /** @param {boolean} isNarrated Whether the caption is a step's narration. */
  constructor(isNarrated) {
    if (isNarrated) this.#caption.role = "status";
  }

  /**
   * @param {Protocol.PointsPayload} points
   * @param {Frame} frame
   */
  describe(points, frame) {
    const { title, caption, clusterColors } = frame;
    setText(this.#title, title);
    setText(this.#caption, caption);
    setText(this.#readout, frame.readout ?? "");
    this.#head.hidden = !title;
    this.#counts.hidden = !clusterColors;
    this.plot.ariaLabel = `${title} plot of ${points.x.length} points`.trim();
    if (this.#caption.role) this.#caption.ariaLabel = `${title} step`;
    if (!clusterColors) return;
    const swatches = clusterColors.length <= 8 ? [...clusterColors] : [];
    this.#clusters.replaceChildren(
      formatClusterCount(clusterColors.length),
      ...swatches.map((color, cluster) =>
        createElement("b", { "aria-hidden": "true", style: `--color: var(--cluster${color})` }, String(cluster)),
      ),
    );
    this.#counts.replaceChildren(
      ...listCounts(points, frame).map(({ state, text }) =>
        createElement("span", {}, createElement("i", { "aria-hidden": "true" }, MARKERS[state].glyph), `${text} `),
      ),
    );
  }

  /**
   * @param {RenderContext} context
   * @param {Frame} frame
   * @param {Decoration} decoration
   * @param {Transition} transition
   */
  draw(context, frame, decoration, transition) {
    let plan = this.#plan;
    if (plan?.context !== context || plan.frame !== frame || plan.decoration !== decoration) {
      const magnifier =
        plan?.context === context && plan.frame === frame ? plan.magnifier : planMagnifier(context, frame);
      const overlays = [...(magnifier ? selectCoarseOverlays(frame.overlays) : frame.overlays), ...decoration.overlays];
      plan = this.#plan = { context, frame, decoration, magnifier, overlays };
    }
    const { magnifier, overlays } = plan;
    this.#axes.drawAxes(context);
    const extraShapes = [...buildPendingEditShapes(context, decoration), ...(magnifier?.shapes ?? [])];
    this.#stack.draw(context, frame, overlays, magnifier ? NO_TRANSITION : transition, extraShapes);
    this.#magnifierRoot.hidden = !magnifier;
    if (!magnifier) return;
    const { x, y, width, height } = magnifier.box;
    const { l, t } = context.view.margin;
    Object.assign(this.#magnifierRoot.style, {
      left: `${l + x - width / 2}px`,
      top: `${t + y - height / 2}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    this.#magnifierStack.draw(
      magnifier.context,
      { ...frame, listChangingPoints: undefined },
      frame.overlays,
      transition,
    );
  }

  dispose() {
    this.#axes.dispose();
    this.#stack.dispose();
    this.#magnifierStack.dispose();
    this.root.remove();
  }
}
