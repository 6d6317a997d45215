/** Slides, each one figure and a few words. Some ask for a prediction first, or have a slider. */
import { readChoice, writeChoice } from "../common/choices.js";
import { DocumentView } from "../common/document.js";
import { createButton, createElement, setEnabled, setPressed, setText } from "../common/dom.js";
import { bindKeys, mapSteppingKeys } from "../common/keys.js";
import { createPresentButton } from "../common/present.js";
import { clamp } from "../plot/viewport.js";
import { Figure, wrapPanels } from "./figure.js";

const NO_GUESS = -1;

export class Slides {
  /** @type {{slides: Protocol.Slide[], points: Protocol.PointsPayload} | undefined} */
  #shown;
  #index = 0;
  #heading = createElement("h2", { class: "lab-slide-title" });
  #text = new DocumentView();
  #controls = createElement("div", { class: "lab-toolbar lab-slide-controls" });
  #outcome = new DocumentView();
  #slide = createElement(
    "div",
    { class: "lab-slide", role: "region", "aria-label": "Slide", "aria-live": "polite", tabindex: 0 },
    this.#heading,
    this.#text.root,
    this.#controls,
    this.#outcome.root,
  );
  #back = createButton("Back", () => this.#goTo(this.#index - 1));
  #next = createButton("Next", () => this.#advance(), { className: "primary" });
  #dots = createElement("div", { class: "lab-dots", role: "group", "aria-label": "Slides" });
  #figure;
  #options;

  /** @param {import("./pane.js").PartOptions} options */
  constructor(options) {
    this.#options = options;
    this.#figure = new Figure({ ...options, showsHeldShape: true });
    this.root = createElement(
      "div",
      { class: "lab-slides" },
      createElement("div", { class: "lab-main" }, this.#slide, this.#figure.root),
      createElement(
        "div",
        { class: "lab-transport" },
        this.#back,
        this.#next,
        this.#dots,
        createPresentButton(options.signal),
      ),
    );
    const keys = mapSteppingKeys(
      () => this.#goTo(this.#index - 1),
      () => this.#advance(),
    );
    bindKeys(this.root, { ...keys, " ": keys.ArrowRight }, options.signal);
  }

  /** Earlier releases stored the slide's index under this name too. */
  get #bookmarkName() {
    return `scene ${this.#shown?.slides[0].title}`;
  }

  /** @returns {Record<number, number>} By slide: the chosen option. */
  get #guesses() {
    return readChoice(`guesses ${this.#bookmarkName}`, {});
  }

  /**
   * @param {Protocol.SlidesPayload} payload
   * @param {Protocol.PointsPayload} scenePoints
   */
  update({ slides, points }, scenePoints) {
    const isFirst = !this.#shown;
    this.#shown = { slides, points: points ?? scenePoints };
    this.#dots.replaceChildren(
      ...slides.map(({ title }, index) => {
        const dot = createButton(String(index + 1), () => this.#goTo(index), { hint: title });
        dot.ariaLabel = `Slide ${index + 1}: ${title}`;
        return dot;
      }),
    );
    this.#show((isFirst ? this.#options.firstSlide : undefined) ?? readChoice(this.#bookmarkName, 0), false);
  }

  #advance() {
    if (this.#shown?.slides[this.#index].prediction && !(this.#index in this.#guesses)) this.#guess(NO_GUESS);
    else this.#goTo(this.#index + 1);
  }

  /** @param {number} option */
  #guess(option) {
    writeChoice(`guesses ${this.#bookmarkName}`, { ...this.#guesses, [this.#index]: option });
    this.#show(this.#index, true);
    this.#outcome.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index */
  #goTo(index) {
    this.#show(index, true);
    this.#slide.scrollTop = 0;
  }

  /**
   * @param {number} index
   * @param {boolean} isAnimated
   */
  #show(index, isAnimated) {
    const slides = this.#shown?.slides ?? [];
    this.#index = clamp(index, 0, slides.length - 1);
    const { title, content, prediction, dial, scrubberLabel } = slides[this.#index];
    writeChoice(this.#bookmarkName, this.#index);
    this.#options.onSlide?.(this.#index);
    for (const [position, dot] of [...this.#dots.children].entries()) setPressed(dot, position === this.#index);
    setEnabled(this.#back, this.#index > 0);
    setEnabled(this.#next, this.#index < slides.length - 1);
    setText(this.#heading, title);
    this.#text.update(content);
    this.#controls.replaceChildren();
    let outcome = { ...content, html: "" };
    if (prediction) outcome = this.#showPrediction(prediction) ?? outcome;
    if (dial) outcome = this.#showDial(dial);
    if (scrubberLabel) this.#showScrubber(scrubberLabel, content.panels[0]);
    this.#showOutcome(outcome, isAnimated);
  }

  /**
   * @param {Protocol.SlideContent} content
   * @param {boolean} isAnimated
   */
  #showOutcome(content, isAnimated) {
    if (!this.#shown) return;
    const { slides, points } = this.#shown;
    this.#outcome.update(content);
    this.#figure.update(wrapPanels(content.panels), content.points ?? points, {
      bounds: slides[this.#index].bounds ?? undefined,
      isAnimated,
    });
  }

  /**
   * @param {Protocol.Prediction} prediction
   * @returns {Protocol.SlideContent | undefined} The solution, once there is a guess.
   */
  #showPrediction({ options, correctIndex, solution }) {
    const guess = this.#guesses[this.#index];
    this.#controls.append(
      ...options.map((text, option) => {
        const button = createButton(text, () => {
          this.#guess(option);
          this.#next.focus({ preventScroll: true });
        });
        setPressed(button, option === guess);
        return button;
      }),
    );
    if (guess === undefined) return undefined;
    const lead = guess === NO_GUESS ? "The answer" : "Not quite";
    this.#controls.append(
      createElement("strong", {}, guess === correctIndex ? "Right." : `${lead}: ${options[correctIndex]}.`),
    );
    return solution;
  }

  /**
   * @param {Protocol.Dial} dial
   * @returns {Protocol.SlideContent}
   */
  #showDial({ label, stops, firstIndex, storageName }) {
    const readout = createElement("strong");
    const selectStop = () => {
      const stop = stops[slider.valueAsNumber];
      writeChoice(storageName, slider.valueAsNumber);
      setText(readout, stop.label);
      slider.ariaValueText = stop.label;
      return stop.content;
    };
    const oninput = () => this.#showOutcome(selectStop(), true);
    const slider = createElement("input", {
      type: "range",
      min: 0,
      max: stops.length - 1,
      value: readChoice(storageName, firstIndex),
      "aria-label": label,
      oninput,
    });
    const leave = createButton("Carry on in Compare", () => {
      this.#options.client.sendCommand({ type: "open_link", query: stops[slider.valueAsNumber].query });
      this.#options.openCompare?.();
    });
    this.#controls.append(readout, slider, leave);
    return selectStop();
  }

  /**
   * @param {string} label
   * @param {Protocol.PanelPayload} panel
   */
  #showScrubber(label, panel) {
    const withoutEllipse = { ...panel, overlays: panel.overlays.filter(({ kind }) => kind !== "ellipse") };
    const oninput = () => this.#figure.board.scrub([withoutEllipse], slider.valueAsNumber / 100);
    const slider = createElement("input", {
      type: "range",
      min: 20,
      max: 100,
      value: 100,
      "aria-label": label,
      oninput,
    });
    this.#controls.append(createElement("strong", {}, label), slider);
  }
}
