/** Errors, progress and the state of the connection. They float, so that they never shift the plots. */
import { createButton, createElement, setText } from "../common/dom.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */

const DELAY_MILLISECONDS = 300;

/**
 * @param {WorkspaceClient} client
 * @returns {HTMLElement}
 */
export function createStatusArea(client) {
  const alerts = createElement("div");
  const task = createElement("span");
  const bar = createElement("progress", { max: 1, "aria-label": "Progress" });
  const progress = createElement("div", { class: "lab-toast", role: "status", hidden: "" }, task, bar);
  const offline = createElement(
    "div",
    { class: "lab-toast", role: "status", hidden: "" },
    "The server cannot be reached. Your changes will be sent when it is back.",
  );

  /** @param {string} message */
  const showError = (message) => {
    if ([...alerts.children].some((alert) => alert.firstChild?.textContent === message)) return;
    const alert = createElement(
      "div",
      { class: "lab-toast lab-alert", role: "alert" },
      createElement("span", {}, message),
      createButton("Dismiss", () => alert.remove(), { icon: "close" }),
    );
    alerts.append(alert);
  };
  client.addListener("error", showError);
  client.addListener("pending", () => alerts.replaceChildren());
  client.addListener("navigation", () => alerts.replaceChildren());
  client.addListener("scene", ({ scene }) => scene.errors.forEach(showError));

  /**
   * @param {HTMLElement} element
   * @returns {(isActive: boolean) => void} It shows the element only if the state lasts.
   */
  const createDelayedToggle = (element) => {
    let timer = 0;
    return (isActive) => {
      if (isActive) timer ||= setTimeout(() => element.removeAttribute("hidden"), DELAY_MILLISECONDS);
      else {
        clearTimeout(timer);
        timer = 0;
        element.hidden = true;
      }
    };
  };
  const setBusy = createDelayedToggle(progress);
  const setOffline = createDelayedToggle(offline);
  client.addListener("progress", (update) => {
    setBusy(Boolean(update));
    if (!update) return;
    setText(task, `${update.task}…`);
    bar.value = update.fraction;
  });
  client.addListener("connection", (isConnected) => setOffline(!isConnected));
  return createElement("section", { class: "lab lab-status", "aria-label": "Messages" }, alerts, progress, offline);
}
