/** The buttons, slider and clock that move through a timeline. */
import { readChoice, writeChoice } from "../common/choices.js";
import { createButton, createElement, createGroup, createIcon, setEnabled, setText } from "../common/dom.js";
import { Popover } from "../common/popover.js";
import { clamp } from "../plot/viewport.js";

/** @import { Timeline } from "./timeline.js" */

const WHOLE_RUN_SECONDS = 12;
const MAX_ANIMATED_RATE = 2;
/** @type {Record<string, number>} Steps per second. */
const SPEEDS = { Slow: 0.4, Normal: 0.8, Fast: 4, Faster: 20, Fastest: 40 };

/** @typedef {"step" | "jump" | "fast"} Motion Only a step has a transition. Fast play also omits the details. */

export class Transport {
  index = 0;
  /** @type {Timeline | undefined} */
  timeline;
  /** @type {((timeline: Timeline) => void)[]} What was pressed while the trace was on its way. */
  #deferredActions = [];
  #isCurrent = false;
  #animationFrame = 0;
  #onMove;

  #previous = this.#createMoveButton("Previous step", () => this.index - 1, {
    icon: "previous",
    hint: "Previous step (←)",
  });
  #playButton = createButton("Play", () => this.togglePlay(), {
    hint: "Play or pause (Space)",
    className: "primary lab-play",
  });
  #next = this.#createMoveButton("Next step", () => this.index + 1, { icon: "next", hint: "Next step (→)" });
  #difference = this.#createMoveButton("First difference", (timeline) =>
    timeline.findTick(timeline.trace.firstDifferenceTick ?? timeline.trace.endTick),
  );
  #slider = createElement("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: () => this.#seekBySlider(),
  });
  #position = createElement("span", { class: "lab-position" });

  /**
   * @param {(index: number, motion: Motion) => void} onMove
   * @param {HTMLElement} codeButton It is offered in the menu.
   */
  constructor(onMove, codeButton) {
    this.#onMove = onMove;
    const menu = new Popover(
      "Playback options",
      (panel) => {
        const speed = createElement(
          "select",
          { onchange: () => this.#setSpeed(speed.value) },
          ...Object.keys(SPEEDS).map((name) => createElement("option", {}, name)),
        );
        speed.value = this.#getSpeed();
        panel.append(
          createElement(
            "div",
            { class: "lab-menu" },
            this.#createMoveButton("Next point", (timeline) => timeline.findNextVisit(this.index), {
              hint: "Next point (N)",
            }),
            this.#createMoveButton("Next cluster", (timeline) => timeline.findNextCluster(this.index), {
              hint: "Next cluster (C)",
            }),
            codeButton,
            createElement("label", {}, "Speed", speed),
          ),
        );
      },
      { icon: "menu" },
    );
    codeButton.addEventListener("click", () => menu.close());
    const start = this.#createMoveButton("Start", () => 0, { icon: "start", hint: "Start (Home)" });
    const end = this.#createMoveButton("End", () => Infinity, { icon: "end", hint: "End (End)" });
    this.root = createElement(
      "div",
      { class: "lab-transport" },
      createGroup("Transport", start, this.#previous, this.#playButton, this.#next, end),
      this.#difference,
      this.#slider,
      this.#position,
      menu.root,
    );
    this.#showPlaying(false);
  }

  /**
   * @param {string} label
   * @param {(timeline: Timeline) => number} getTarget
   * @param {Parameters<typeof createButton>[2]} [options]
   */
  #createMoveButton(label, getTarget, options) {
    return createButton(label, () => this.goTo(getTarget), options);
  }

  /** @param {(timeline: Timeline) => void} action */
  #runWithTimeline(action) {
    if (this.timeline && this.#isCurrent) action(this.timeline);
    else this.#deferredActions.push(action);
  }

  /** Defers all input until `load` brings the trace of the new result. */
  invalidate() {
    this.#isCurrent = false;
  }

  /**
   * @param {Timeline} timeline
   * @param {number} index
   */
  load(timeline, index) {
    const { firstDifferenceTick, tracks } = timeline.trace;
    this.timeline = timeline;
    this.#isCurrent = true;
    this.#slider.max = String(timeline.lastIndex);
    this.#difference.hidden = tracks.length < 2;
    setText(this.#difference, firstDifferenceTick ? "First difference" : "First difference: none");
    setEnabled(this.#difference, Boolean(firstDifferenceTick));
    this.#moveTo(timeline, index, "jump");
    if (this.#animationFrame) this.#play(timeline);
    for (const action of this.#deferredActions.splice(0)) action(timeline);
  }

  /** @param {(timeline: Timeline) => number} getTarget */
  goTo(getTarget) {
    this.#runWithTimeline((timeline) => {
      const index = getTarget(timeline);
      this.pause();
      this.#moveTo(timeline, index, index === this.index + 1 ? "step" : "jump");
    });
  }

  #seekBySlider() {
    const index = this.#slider.valueAsNumber;
    this.goTo(() => index);
  }

  /**
   * @param {Timeline} timeline
   * @param {number} index
   * @param {Motion} motion
   */
  #moveTo(timeline, index, motion) {
    this.index = clamp(index, 0, timeline.lastIndex);
    const moment = timeline.getMoment(this.index);
    let position = this.index ? "The result" : "The start";
    if (moment)
      position = `Visit ${moment.visit + 1} of ${timeline.visitCount}: ${timeline.trace.phases[moment.phaseIndex].name}`;
    this.#slider.value = String(this.index);
    this.#slider.ariaValueText = position;
    setText(this.#position, position);
    setEnabled(this.#previous, this.index > 0);
    setEnabled(this.#next, this.index < timeline.lastIndex);
    this.#onMove(this.index, motion);
  }

  #getSpeed() {
    return readChoice("speed", this.timeline?.points.isSmall ? "Normal" : "Fastest");
  }

  /** @param {string} speed */
  #setSpeed(speed) {
    writeChoice("speed", speed);
    if (this.#animationFrame && this.timeline) this.#play(this.timeline);
  }

  togglePlay() {
    this.#runWithTimeline((timeline) => {
      if (this.#animationFrame) {
        this.pause();
        this.#moveTo(timeline, this.index, "jump");
        return;
      }
      if (this.index === timeline.lastIndex) this.#moveTo(timeline, 0, "jump");
      this.#play(timeline);
    });
  }

  /**
   * Steps are skipped to keep time.
   * @param {Timeline} timeline
   */
  #play(timeline) {
    cancelAnimationFrame(this.#animationFrame);
    const firstIndex = this.index;
    const startTime = performance.now();
    const speed = this.#getSpeed();
    const rate = Math.max(SPEEDS[speed], speed === "Fastest" ? timeline.lastIndex / WHOLE_RUN_SECONDS : 0);
    const advance = () => {
      const index = firstIndex + Math.round(((performance.now() - startTime) / 1000) * rate);
      if (index !== this.index && this.#isCurrent)
        this.#moveTo(timeline, index, rate <= MAX_ANIMATED_RATE ? "step" : "fast");
      if (this.index >= timeline.lastIndex) this.pause();
      else this.#animationFrame = requestAnimationFrame(advance);
    };
    this.#animationFrame = requestAnimationFrame(advance);
    this.#showPlaying(true);
  }

  pause() {
    if (!this.#animationFrame) return;
    cancelAnimationFrame(this.#animationFrame);
    this.#animationFrame = 0;
    this.#showPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #showPlaying(isPlaying) {
    this.#playButton.replaceChildren(createIcon(isPlaying ? "pause" : "play"), isPlaying ? "Pause" : "Play");
  }
}
