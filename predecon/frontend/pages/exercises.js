/** Exercises. Each has an entry in the browser's history, and keeps its answers from the first keystroke on. */
import { readChoice, writeChoice } from "../common/choices.js";
import { DocumentView } from "../common/document.js";
import { createButton, createElement, setText } from "../common/dom.js";
import { Popover } from "../common/popover.js";
import { Figure } from "../components/figure.js";
import { Pane } from "../components/pane.js";
import { createDownloadButton, createLinkBox } from "../components/sharing.js";
import { Question } from "./question.js";

const INSTRUCTION =
  "Predict, then check. You have two tries. A number may be a decimal, or a calculation such as 2/3 or sqrt(2).";

class ExercisePage {
  /** @type {Protocol.ExercisePayload | undefined} */
  #exercise;
  #subscription = new AbortController();
  #givens = new DocumentView();
  #questionList = createElement("div");
  #score = createElement("strong", { class: "lab-score", role: "status" });
  /** @type {Question[]} */
  #questions = [];
  /** The question that the figure shows, and that a click on a point answers. */
  #activeIndex = -1;
  #services;
  #figure;

  /** @param {PageServices} services */
  constructor(services) {
    const { client, address, signal } = services;
    this.#services = services;
    this.#figure = new Figure({ client, signal, onPointClick: (point) => this.#togglePoint(point) });
    const data = createElement("div", { class: "lab-givens" }, this.#figure.root, this.#givens.root);
    const questions = createElement(
      "div",
      {},
      createElement("p", { class: "lab-note" }, INSTRUCTION),
      this.#questionList,
    );
    this.root = createElement("div", { class: "lab lab-exercises" }, this.#createToolbar(), data, questions);
    const openFromAddress = () => {
      const packed = address.takeOpeningParameter("exercise");
      this.#open(packed || readChoice("exercise", ""), address.takeOpeningParameter("answers"));
    };
    window.addEventListener("popstate", () => address.hasOpeningParameter("exercise") && openFromAddress(), { signal });
    openFromAddress();
  }

  #createToolbar() {
    const { client, address, openCompare } = this.#services;
    const another = createButton(
      "Another exercise",
      () => {
        this.#requestExercise({ ...this.#choices, seed: String(Math.floor(Math.random() * 1e6)) }, false);
      },
      { className: "primary" },
    );
    const options = new Popover("Set an exercise", (panel, signal) => {
      const pane = new Pane(client, "exercise_options", signal);
      /** @param {boolean} usesScene */
      const create = (usesScene) => () => {
        this.#requestExercise(pane.choices, usesScene);
        options.close();
      };
      panel.append(
        createElement(
          "div",
          { class: "lab-sharing" },
          pane.root,
          createElement(
            "div",
            { class: "lab-toolbar" },
            createButton("Generate", create(false), { className: "primary" }),
            createButton("Use the current scene", create(true)),
          ),
        ),
      );
    });
    const downloads = new Popover("Download", (panel) => {
      const rows = /** @type {const} */ ([
        ["Sheet", "sheet"],
        ["Solution", "solution"],
      ]).map(([title, document]) =>
        createElement(
          "div",
          { class: "lab-toolbar" },
          .../** @type {const} */ ([
            ["HTML", "html"],
            ["LaTeX", "tex"],
          ]).map(([name, format]) =>
            createDownloadButton(client, `${title} (${name})`, () => ({
              type: "printout",
              packed: this.#exercise?.packed ?? "",
              document,
              format,
            })),
          ),
        ),
      );
      panel.append(
        createElement(
          "div",
          { class: "lab-sharing" },
          ...rows,
          createElement("p", {}, "The printed sheet holds no answers, and no link to them."),
          ...this.#createHomeworkControls(),
        ),
      );
    });
    const link = new Popover("Practice link", (panel) => {
      const text = createElement(
        "p",
        {},
        "This link opens these points and questions, with the solutions one click away.",
      );
      panel.append(
        createElement(
          "div",
          { class: "lab-sharing" },
          text,
          createLinkBox(address.buildUrl({ exercise: this.#exercise?.packed ?? "" })),
        ),
      );
    });
    const stepThrough = createButton("Step through it in Compare", () => {
      if (!this.#exercise) return;
      client.sendCommand({ type: "open_link", query: this.#exercise.sceneQuery });
      openCompare();
    });
    return createElement(
      "div",
      { class: "lab-toolbar" },
      another,
      options.root,
      downloads.root,
      link.root,
      stepThrough,
      this.#score,
    );
  }

  /** The form's choices, with those that the exercise on screen implies. */
  get #choices() {
    return { ...Pane.readChoices("exercise_options"), ...this.#exercise?.choices };
  }

  #createHomeworkControls() {
    const count = createElement("input", { type: "text", inputmode: "numeric", value: "30" });
    const button = createDownloadButton(this.#services.client, "Class set (zip)", () => ({
      type: "homework",
      choices: this.#choices,
      count: Math.min(Number.parseInt(count.value, 10) || 0, 1e6),
    }));
    return [
      createElement(
        "p",
        {},
        "For homework: different, equally hard exercises like this one, with solutions and a key.",
      ),
      createElement(
        "div",
        { class: "lab-form" },
        createElement("label", { class: "lab-field" }, createElement("span", {}, "Variants"), count),
        button,
      ),
    ];
  }

  /** @param {number} index */
  #activateQuestion(index) {
    this.#activeIndex = index;
    for (const [position, { root }] of this.#questions.entries())
      root.classList.toggle("is-active", position === index);
    this.#drawFigure();
  }

  #drawFigure() {
    if (!this.#exercise?.figure.points) return;
    const { figure, questions } = this.#exercise;
    const panel = questions[this.#activeIndex]?.panel;
    this.#figure.update(panel ? { ...figure, panels: [panel] } : figure, this.#exercise.figure.points, {
      isAnimated: true,
    });
  }

  /** @param {number} point */
  #togglePoint(point) {
    const question = this.#questions[this.#activeIndex];
    const name = this.#exercise?.figure.points?.names[point];
    if (question?.takesPoints && name) question.togglePoint(name);
  }

  /**
   * @param {Record<string, string>} choices
   * @param {boolean} usesScene
   */
  async #requestExercise(choices, usesScene) {
    const { client, address, signal } = this.#services;
    const created = await client.requestOnce({ type: "new_exercise", choices, usesScene });
    if (!created || signal.aborted || created.packed === this.#exercise?.packed) return;
    address.addHistoryEntry();
    this.#open(created.packed, "");
  }

  /**
   * @param {string} packed
   * @param {string} packedAttempts From the address. Answers stored in this tab are newer.
   */
  #open(packed, packedAttempts) {
    const { client, address, signal } = this.#services;
    this.#subscription.abort();
    this.#subscription = new AbortController();
    this.#questions = [];
    const request = /** @type {const} */ ({
      type: "exercise",
      packed,
      packedAttempts,
      attempts: readChoice(`answers ${packed}`, null),
    });
    const replaceRequest = client.subscribe(
      request,
      (exercise) => {
        this.#exercise = exercise;
        writeChoice("exercise", exercise.packed);
        address.setPageQuery(
          { exercise: exercise.packed, ...(exercise.packedAttempts ? { answers: exercise.packedAttempts } : {}) },
          signal,
        );
        for (const error of exercise.errors) client.emit("error", error);
        if (!this.#questions.length) {
          const storageName = `answers ${exercise.packed}`;
          /** @type {Record<string, Protocol.Attempt>} */
          const attempts = { ...(exercise.packed === packed ? exercise.attempts : readChoice(storageName, {})) };
          if (Object.keys(attempts).length) writeChoice(storageName, attempts);
          const sendAttempts = () =>
            replaceRequest({ type: "exercise", packed: exercise.packed, attempts: { ...attempts } });
          this.#questions = exercise.questions.map(
            (question) =>
              new Question(question, client, attempts[question.number], (attempt) => {
                attempts[question.number] = attempt;
                writeChoice(storageName, attempts);
                sendAttempts();
              }),
          );
          if (exercise.packed !== packed) sendAttempts();
          this.#questionList.replaceChildren(...this.#questions.map(({ root }) => root));
          for (const [index, { root }] of this.#questions.entries()) {
            for (const type of ["focusin", "click"]) root.addEventListener(type, () => this.#activateQuestion(index));
          }
          this.#activeIndex = -1;
          this.#givens.update({ html: exercise.givensHtml });
        }
        for (const [index, { feedbackHtml }] of exercise.questions.entries())
          this.#questions[index].showFeedback(feedbackHtml);
        setText(this.#score, exercise.score);
        this.#drawFigure();
      },
      { signal: AbortSignal.any([signal, this.#subscription.signal]) },
    );
  }
}

/**
 * @param {PageServices} services
 * @returns {HTMLElement[]}
 */
export const createExercisePage = (services) => [new ExercisePage(services).root];
