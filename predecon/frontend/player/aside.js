/** The side panel: “Why?” for a point, or the pseudo-code with the current line highlighted. */
import { DocumentView } from "../common/document.js";
import { createButton, createElement, findTarget, setPressed, setText } from "../common/dom.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */
/** @import { Timeline } from "./timeline.js" */

const MAX_SUGGESTED_NAMES = 300;

export class Aside {
  /** @type {Protocol.ExplanationPayload | null} */
  explanation = null;
  /** Whether the explanation's overlays replace the step's. They do until the next step. */
  hasPriority = false;
  /** @type {"why" | "code" | null} */
  #part = null;
  /** @type {HTMLElement | null} */
  #pointedRow = null;
  #subscription = new AbortController();
  #client;
  #onChange;

  whyButton = createButton("Why?", () => this.#toggleWhy(), { hint: "One point's whole calculation" });
  codeButton = createButton("Pseudo-code", () => this.#open(this.#part === "code" ? null : "code"));
  #heading = createElement("h2", { class: "lab-title" });
  #names = createElement("datalist", { id: "lab-point-names" });
  #field = createElement("input", {
    list: "lab-point-names",
    "aria-label": "Point",
    placeholder: "Name",
    autocomplete: "off",
    onchange: () => this.explain({ name: this.#field.value }),
  });
  #why = new DocumentView();
  #code = createElement("div", { class: "lab-code" });
  #body = createElement("div", { class: "lab-aside-body scrollable", tabindex: 0 }, this.#why.root, this.#code);
  root = createElement(
    "section",
    { class: "lab-aside", "aria-label": "Explanation", hidden: "" },
    createElement(
      "div",
      { class: "lab-aside-head" },
      this.#heading,
      this.#field,
      this.#names,
      createButton("Close", () => this.close(), { icon: "close" }),
    ),
    this.#body,
  );

  /**
   * @param {WorkspaceClient} client
   * @param {() => number | undefined} getDefaultPoint
   * @param {() => void} onChange Called when the overlays have changed.
   */
  constructor(client, getDefaultPoint, onChange) {
    this.#client = client;
    this.getDefaultPoint = getDefaultPoint;
    this.#onChange = onChange;
    const { root } = this.#why;
    root.className = "lab-why";
    for (const type of ["pointerover", "focusin"])
      root.addEventListener(type, (event) => this.#pointAt(findTarget(event, "[data-overlays]")));
    for (const type of ["mouseleave", "focusout"]) root.addEventListener(type, () => this.#pointAt(null));
  }

  #toggleWhy() {
    if (this.#part === "why") return this.close();
    const point = this.getDefaultPoint();
    if (point !== undefined) return this.explain({ point });
    this.#open("why");
    this.#why.update({ html: "<p>Click a point, or type its name.</p>" });
    this.#field.focus();
  }

  close() {
    this.#open(null);
  }

  /** @param {"why" | "code" | null} part */
  #open(part) {
    this.#subscription.abort();
    if (part !== "why") this.explanation = null;
    this.#part = part;
    this.root.hidden = !part;
    this.#why.root.hidden = this.#field.hidden = part !== "why";
    this.#code.hidden = part !== "code";
    setPressed(this.whyButton, part === "why");
    setPressed(this.codeButton, part === "code");
    setText(this.#heading, part === "code" ? "Pseudo-code" : (this.explanation?.title ?? "Why?"));
    if (!this.explanation) this.#onChange();
  }

  /** @param {{name: string} | {point: number}} subject */
  explain(subject) {
    this.#open("why");
    this.#subscription = new AbortController();
    let isFirst = true;
    const replaceRequest = this.#client.subscribe(
      { type: "explanation", ...subject },
      (explanation) => {
        if (isFirst) {
          this.hasPriority = true;
          this.#body.scrollTop = 0;
          this.#field.value = explanation.name;
          // An index would name another point after an edit or a change of order.
          if ("point" in subject) replaceRequest({ type: "explanation", name: explanation.name });
        }
        isFirst = false;
        this.explanation = explanation;
        this.#pointedRow = null;
        setText(this.#heading, explanation.title);
        this.#why.update(explanation);
        this.#onChange();
      },
      { signal: this.#subscription.signal, isLive: () => true },
    );
  }

  /** @param {Timeline} timeline */
  load({ trace, points }) {
    this.#names.replaceChildren(
      ...points.names.slice(0, MAX_SUGGESTED_NAMES).map((value) => createElement("option", { value })),
    );
    /** @param {Protocol.CodeLine} line */
    const createLine = ({ number, text }) =>
      createElement("li", { "data-line": number, style: `--depth: ${text.search(/\S/)}` }, text.trim());
    this.#code.replaceChildren(
      ...trace.tracks.map(({ title, code }) =>
        createElement("div", {}, createElement("h3", {}, title), createElement("ol", {}, ...code.map(createLine))),
      ),
    );
  }

  /** @param {Frame[]} frames */
  highlightLines(frames) {
    for (const [index, listing] of [...this.#code.children].entries()) {
      for (const item of listing.querySelectorAll("li"))
        item.ariaCurrent = Number(item.dataset.line) === frames[index]?.codeLine ? "step" : null;
    }
  }

  /** @param {HTMLElement | null} row */
  #pointAt(row) {
    if (row === this.#pointedRow) return;
    this.#pointedRow = row;
    this.#onChange();
  }

  /**
   * @param {Frame[]} frames
   * @param {string} comparisonKey Of the frames.
   * @returns {Frame[]} The frames with the explanation's overlays.
   */
  applyOverlays(frames, comparisonKey) {
    const { explanation } = this;
    if (explanation?.comparisonKey !== comparisonKey || explanation.point === null) return frames;
    const focusPoint = explanation.point;
    return frames.map((frame, index) => {
      const rowOverlays = index === frames.length - 1 && this.#pointedRow?.dataset.overlays;
      if (!rowOverlays && !this.hasPriority) return frame;
      return {
        ...frame,
        readout: "",
        focusPoint,
        overlays: rowOverlays ? JSON.parse(rowOverlays) : explanation.overlays[index],
      };
    });
  }
}
