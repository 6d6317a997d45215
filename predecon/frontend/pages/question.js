/** One question of an exercise: its answer fields, and the feedback. */
import { DocumentView } from "../common/document.js";
import { createButton, createElement } from "../common/dom.js";
import { createField } from "../components/fields.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */

const MAX_EARLIER_CHECKS = 12; // they are kept in the address

/** @type {Partial<Record<Protocol.AnswerKind, string>>} */
const PLACEHOLDERS = { names: "Click points, or type: A, B", groups: "Click points, or type: A, B; C, D" };

/**
 * @param {string} text Names with commas between them, and semicolons between groups.
 * @param {string} name
 * @returns {string} The text without the name, or else with it in the last group.
 */
function toggleName(text, name) {
  const groups = text.split(";").map((group) =>
    group
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean),
  );
  const others = groups.map((group) => group.filter((item) => item !== name));
  if (!groups.flat().includes(name)) others.at(-1)?.push(name);
  return others.map((group) => group.join(", ")).join("; ");
}

/**
 * @param {string} label
 * @param {WorkspaceClient} client
 * @param {boolean | null} answer
 * @param {(answer: boolean) => void} onChange
 */
function createYesNoField(label, client, answer, onChange) {
  const options = ["Yes", "No"].map((text) => ({ value: text, label: text }));
  const field = createField(
    { name: "", label, kind: "radio", value: "", options, target: "choices", prefix: "", hint: "" },
    (value) => onChange(value === "Yes"),
    client,
  );
  if (answer !== null) field.setValue(answer ? "Yes" : "No");
  return field.root;
}

export class Question {
  #feedback = new DocumentView();
  /** @type {HTMLInputElement | undefined} The field that takes points, if there is one. */
  #pointsInput;
  /** @type {Protocol.Attempt} */
  #attempt;
  #onAttempt;

  /**
   * @param {Protocol.QuestionPayload} question
   * @param {WorkspaceClient} client
   * @param {Protocol.Attempt | undefined} attempt
   * @param {(attempt: Protocol.Attempt) => void} onAttempt
   */
  constructor({ number, prompt, inputs }, client, attempt, onAttempt) {
    this.#attempt = attempt ?? { answers: inputs.map(({ kind }) => (kind === "yes_no" ? null : "")), isChecked: null };
    this.#onAttempt = onAttempt;
    const fields = inputs.flatMap((input, index) => this.#createField(input, index, client));
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#report(this.#attempt.answers, true);
    };
    const buttons = [
      createElement("button", { type: "submit" }, "Check"),
      createButton("Show the solution", () => this.#report(this.#attempt.answers, false), { className: "quiet" }),
    ];
    this.#feedback.root.ariaLive = "polite";
    this.root = createElement(
      "form",
      { class: "lab-question", onsubmit },
      createElement("h2", { class: "lab-title" }, `${number}. ${prompt}`),
      createElement("div", { class: "lab-form" }, ...fields, ...buttons),
      this.#feedback.root,
    );
  }

  /**
   * @param {Protocol.AnswerInput} answerInput
   * @param {number} index
   * @param {WorkspaceClient} client
   * @returns {HTMLElement[]}
   */
  #createField({ label, kind }, index, client) {
    const answer = this.#attempt.answers[index];
    const onChange = (/** @type {unknown} */ value) => this.#report(this.#attempt.answers.with(index, value), null);
    if (kind === "yes_no") return [createYesNoField(label, client, answer, onChange)];
    const input = createElement("input", {
      type: "text",
      autocomplete: "off",
      autocapitalize: "off",
      placeholder: PLACEHOLDERS[kind] ?? "",
      value: Array.isArray(answer) ? answer.join(", ") || "none" : answer,
      oninput: () => onChange(input.value),
    });
    if (kind !== "number") this.#pointsInput = input;
    const field = createElement(
      "label",
      { class: `lab-field lab-answer-${kind}` },
      createElement("span", {}, label),
      input,
    );
    if (kind !== "groups") return [field];
    return [field, createButton("Next cluster", () => this.#setPointsText(input.value.replace(/[;\s]*$/, "; ")))];
  }

  /**
   * Each check is kept, so that Python can count the tries.
   * @param {unknown[]} answers
   * @param {boolean | null} isChecked
   */
  #report(answers, isChecked) {
    const { earlierChecks = [], ...last } = this.#attempt;
    const lastCheck = last.isChecked ? last.answers : null;
    const isNew =
      last.isChecked !== null && !earlierChecks.some((check) => JSON.stringify(check) === JSON.stringify(lastCheck));
    const checks = isNew ? [...earlierChecks.slice(0, MAX_EARLIER_CHECKS - 1), lastCheck] : earlierChecks;
    this.#attempt = { answers, isChecked, earlierChecks: checks };
    this.#onAttempt(this.#attempt);
  }

  /** @param {string} text */
  #setPointsText(text) {
    if (!this.#pointsInput) return;
    this.#pointsInput.value = text;
    this.#pointsInput.dispatchEvent(new Event("input"));
  }

  get takesPoints() {
    return Boolean(this.#pointsInput);
  }

  /** @param {string} name */
  togglePoint(name) {
    this.#setPointsText(toggleName(this.#pointsInput?.value ?? "", name));
  }

  /** @param {string} html */
  showFeedback(html) {
    this.#feedback.update({ html });
  }
}
