/** The step-through player, the same for every host. */
import { writeChoice } from "../common/choices.js";
import { createButton, createElement, findTarget, isEventInScope, setText } from "../common/dom.js";
import { bindKeys, mapSteppingKeys } from "../common/keys.js";
import { createPresentButton } from "../common/present.js";
import { Board } from "../plot/board.js";
import { buildHintOverlays } from "../plot/hints.js";
import { bindGestures, bindZooming, createPanGesture, findPointsNear, Hover } from "../plot/pointer.js";
import { getCoordinates, isInView } from "../plot/viewport.js";
import { Aside } from "./aside.js";
import { Editor } from "./editor.js";
import { saveStill } from "./exports.js";
import { buildFrames, omitDetails } from "./frames.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */

const EMPTY_MESSAGE = "Click to place points. Or choose a data set, or load your own.";

export class Player {
  /** @type {{payload: Protocol.ResultPayload, points: Protocol.PointsPayload} | undefined} */
  result;
  /** The parameters of the frames on screen. */
  setting = "";
  /** @type {{frames: Frame[], points: Protocol.PointsPayload, comparisonKey: string, step: string} | undefined} */
  #shown;
  #fittedLoadCount = -1;
  #timelineLoadCount = -1;
  #headline = createElement("span");
  #advice = createElement("span", { class: "lab-document" });
  #emptyNote = createElement("p", { class: "lab-empty", hidden: "" });
  #aside;
  #editor;

  /**
   * @param {WorkspaceClient} client
   * @param {{signal: AbortSignal, isLive: boolean, canExplain: boolean}} options Without `isLive`, the scene cannot
   * change.
   */
  constructor(client, { signal, isLive, canExplain }) {
    this.client = client;
    this.board = new Board({ signal, isNarrated: true, onDrawn: () => this.#announce() });
    this.#aside = new Aside(
      client,
      () => this.#getCurrentPoint() ?? this.board.points?.redIndex ?? undefined,
      () => this.#draw(),
    );
    this.#aside.whyButton.hidden = !canExplain;
    this.transport = new Transport((index, motion) => this.#showStep(index, motion), this.#aside.codeButton);
    this.#editor = isLive ? new Editor(this.board, client, signal) : null;
    this.#emptyNote.textContent = isLive ? EMPTY_MESSAGE : "There are no points.";

    const stillButtons = /** @type {const} */ (["svg", "png"]).map((format) =>
      createButton(format.toUpperCase(), () => saveStill(this, format), { hint: "Save this step" }),
    );
    this.tools = createElement(
      "div",
      { class: "lab-toolbar lab-player-tools" },
      this.board.createZoomButtons(() => this.#getFocusCoordinates()),
      ...(this.#editor ? [this.#editor.toggle] : stillButtons),
      this.#aside.whyButton,
      createPresentButton(signal),
    );
    const head = createElement(
      "div",
      { class: "lab-player-head" },
      createElement("p", { class: "lab-headline" }, this.#headline, " ", this.#advice),
      this.#editor?.root ?? "",
      this.tools,
    );
    const main = createElement("div", { class: "lab-main" }, this.board.root, this.#emptyNote, this.#aside.root);
    this.root = createElement("div", { class: "lab lab-player" }, head, main, this.transport.root);

    this.#bindPointer(canExplain);
    this.#bindKeys(signal);
    client.addListener("drag", () => this.board.redraw(), signal);
    client.subscribe({ type: "result" }, (payload, points) => this.#receiveResult(payload, points), {
      signal,
      isLive: () => true,
    });
    client.subscribe({ type: "trace" }, (trace, points) => this.#receiveTrace(trace, points), {
      signal,
      isLive: () => !this.#isAtEnd(),
    });
    if (isLive) client.subscribe({ type: "advice" }, (advice) => this.#receiveAdvice(advice), { signal });
    signal.addEventListener("abort", () => {
      this.transport.pause();
      this.#aside.close();
    });
  }

  /** @param {boolean} canExplain */
  #bindPointer(canExplain) {
    const { board, client } = this;
    const hover = new Hover(board);
    board.decorate = (context, frame) => ({
      overlays: buildHintOverlays(context, frame, hover.point, client.drag?.shape),
      ...(this.#editor?.listPendingEdits() ?? { addedCoordinates: [], erasedCoordinates: [] }),
    });
    bindZooming(board);
    bindGestures(board, (start, isTouch) => {
      const { context } = board;
      if (!context) return {};
      const [point] = findPointsNear(context, start, isTouch ? 22 : 14);
      const explain = () => canExplain && point !== undefined && this.#aside.explain({ point });
      const toolGesture = this.#editor?.beginGesture(context, start, isTouch);
      if (toolGesture) return toolGesture;
      const isDraggable = point !== undefined && client.scene?.dimension === 2 && context.points.isSmall && !isTouch;
      return isDraggable && this.#editor
        ? this.#editor.createMoveGesture(context, point, explain)
        : createPanGesture(board, start, explain);
    });
  }

  /** @param {AbortSignal} signal */
  #bindKeys(signal) {
    const { transport } = this;
    bindKeys(
      this.root,
      {
        ...mapSteppingKeys(
          () => transport.goTo(() => transport.index - 1),
          () => transport.goTo(() => transport.index + 1),
        ),
        Home: () => transport.goTo(() => 0),
        End: () => transport.goTo(() => Infinity),
        n: () => transport.goTo((timeline) => timeline.findNextVisit(transport.index)),
        c: () => transport.goTo((timeline) => timeline.findNextCluster(transport.index)),
        " ": () => transport.togglePlay(),
        "Ctrl+z": () => this.#editor?.undoButton.click(),
        "Ctrl+Shift+z": () => this.#editor?.redoButton.click(),
        "Ctrl+y": () => this.#editor?.redoButton.click(),
      },
      signal,
    );
    document.addEventListener(
      "click",
      (event) => {
        const button = findTarget(event, "button[data-tick]");
        if (!button || !isEventInScope(this.root, event)) return;
        transport.goTo((timeline) => timeline.findTick(Number(button.dataset.tick)));
        if (!this.root.contains(button)) this.root.scrollIntoView({ block: "end" });
      },
      { signal },
    );
  }

  #isAtEnd() {
    return this.client.position.step === "end";
  }

  /**
   * @param {Protocol.ResultPayload} payload
   * @param {Protocol.PointsPayload} points
   */
  #receiveResult(payload, points) {
    const isChanged = payload.comparisonKey !== this.result?.payload.comparisonKey;
    this.result = { payload, points };
    setText(this.#headline, payload.headline);
    if (isChanged) this.#advice.replaceChildren();
    if (payload.comparisonKey !== this.transport.timeline?.trace.comparisonKey) this.transport.invalidate();
    if (this.#timelineLoadCount !== this.client.loadCount) this.transport.pause();
    if (this.#isAtEnd()) this.#showFrames(payload.panels, points, payload.comparisonKey, false);
  }

  /**
   * @param {Protocol.TracePayload} trace
   * @param {Protocol.PointsPayload} points
   */
  #receiveTrace(trace, points) {
    const { client, transport } = this;
    const timeline = new Timeline(trace, points);
    const previous = this.#timelineLoadCount === client.loadCount ? transport.timeline : undefined;
    this.#timelineLoadCount = client.loadCount;
    const { hasPriority } = this.#aside;
    this.#aside.load(timeline);
    transport.load(
      timeline,
      previous ? timeline.findCorresponding(previous, client.position.tick) : timeline.findTick(client.position.tick),
    );
    if (hasPriority) {
      this.#aside.hasPriority = true;
      this.#draw();
    }
  }

  /** @param {Protocol.AdvicePayload} advice */
  #receiveAdvice({ comparisonKey, button }) {
    if (!button || comparisonKey !== this.result?.payload.comparisonKey) return this.#advice.replaceChildren();
    this.#advice.replaceChildren(createButton(button.label, () => this.client.setSettings(button.settings)));
  }

  /**
   * @param {number} index
   * @param {import("./transport.js").Motion} motion
   */
  #showStep(index, motion) {
    const { timeline } = this.transport;
    if (!timeline || !this.result) return;
    this.client.setPosition(timeline.getTick(index), timeline.getName(index));
    this.#aside.hasPriority = false;
    let frames = index === timeline.lastIndex ? this.result.payload.panels : buildFrames(timeline, index);
    if (motion === "fast" && index < timeline.lastIndex) frames = frames.map(omitDetails);
    this.#showFrames(frames, timeline.points, timeline.trace.comparisonKey, motion === "step");
    this.#aside.highlightLines(frames);
  }

  /**
   * @param {Frame[]} frames
   * @param {Protocol.PointsPayload} points
   * @param {string} comparisonKey
   * @param {boolean} isAnimated
   */
  #showFrames(frames, points, comparisonKey, isAnimated) {
    const { board, client } = this;
    const isNewScene = this.#fittedLoadCount !== client.loadCount;
    if (isNewScene && this.#shown) {
      writeChoice("snap", null);
      if (this.#aside.explanation) this.#aside.close();
    }
    this.#fittedLoadCount = client.loadCount;
    // A point that was typed into the table may lie outside the view.
    const view = board.viewport.isFitted && points !== board.points && !client.drag ? board.context?.view : undefined;
    const hasHiddenPoint = view && points.x.some((x, point) => !isInView(view, [x, points.y[point]]));
    if (isNewScene || hasHiddenPoint) board.viewport.fit(points.bounds);
    this.#editor?.update(points, isNewScene);
    this.#emptyNote.hidden = points.x.length > 0;
    this.setting = this.result?.payload.setting ?? "";
    this.#shown = { frames, points, comparisonKey, step: client.position.step };
    this.#draw(isAnimated);
  }

  #draw(isAnimated = false) {
    if (!this.#shown) return;
    const { frames, points, comparisonKey } = this.#shown;
    this.root.dataset.drawn = "";
    this.board.show(points, this.#aside.applyOverlays(frames, comparisonKey), { isAnimated });
  }

  /** States what is on screen, for tests and benchmarks to wait on. */
  #announce() {
    if (this.root.dataset.drawn || !this.#shown) return;
    Object.assign(this.root.dataset, {
      setting: this.setting,
      points: this.#shown.points.x.length,
      drawn: this.#shown.step,
    });
  }

  /** @returns {number | undefined} The point that the last panel examines. */
  #getCurrentPoint() {
    const { timeline, index } = this.transport;
    const moment = timeline?.getMoment(index);
    return moment ? timeline?.trace.tracks.at(-1)?.examined[moment.visit] : undefined;
  }

  /** @returns {Pair | undefined} */
  #getFocusCoordinates() {
    const point = this.#aside.explanation?.point ?? this.#getCurrentPoint();
    const { points } = this.board;
    return points && point !== undefined && point < points.x.length ? getCoordinates(points, point) : undefined;
  }
}
