/** Explore: charts of the parameters, beside the live result. */
import { createElement, findTarget, setText } from "../common/dom.js";
import { createPresentButton } from "../common/present.js";
import { createControls } from "../components/controls.js";
import { Figure, wrapPanels } from "../components/figure.js";
import { Pane } from "../components/pane.js";
import { Tabs } from "../components/tabs.js";

/**
 * @param {PageServices} services
 * @returns {HTMLElement[]}
 */
export function createExplorePage({ client, store, signal }) {
  const figure = new Figure({ client, signal, showsHeldShape: true });
  const readout = createElement("p", { class: "lab-headline" });
  let previewCaption = "";
  let previewKey = "{}";
  const replaceRequest = client.subscribe(
    { type: "result" },
    ({ panels, setting }, points) => {
      setText(readout, previewKey === "{}" ? `Now: ${setting}.` : `Preview: ${setting}. ${previewCaption}`);
      figure.update(wrapPanels(panels), points);
      figure.root.dataset.setting = setting;
    },
    { signal, isLive: () => true },
  );
  /**
   * @param {Record<string, string>} settings
   * @param {string} [caption]
   */
  const preview = (settings, caption = "") => {
    previewCaption = caption;
    if (JSON.stringify(settings) !== previewKey) replaceRequest({ type: "result", preview: settings });
    previewKey = JSON.stringify(settings);
  };

  /**
   * @param {Protocol.PaneName} name
   * @param {boolean} isLive
   * @returns {(signal: AbortSignal) => HTMLElement}
   */
  const createPane = (name, isLive) => (tabSignal) =>
    new Pane(client, name, tabSignal, { isLive: () => isLive, preview }).root;
  /** @param {AbortSignal} tabSignal */
  const createSuggestions = (tabSignal) => {
    const root = createPane("suggestions", false)(tabSignal);
    root.addEventListener("mouseover", (event) =>
      preview(JSON.parse(findTarget(event, "[data-settings]")?.dataset.settings ?? "{}")),
    );
    root.addEventListener("mouseleave", () => preview({}));
    return root;
  };
  // A change of the scene ends a preview, which would otherwise hide it.
  client.addListener("pending", () => preview({}), signal);
  const tabs = new Tabs(
    "Explore",
    {
      Sweep: createPane("sweep", false),
      Map: createPane("map", false),
      "Choosing ε": createPane("k_distances", true),
      "Choosing δ": createPane("variances", true),
      "Suggest parameters": createSuggestions,
    },
    signal,
  );
  const head = createElement("div", { class: "lab-player-head" }, readout, figure.tools, createPresentButton(signal));
  const result = createElement("div", { class: "lab lab-explore-result" }, head, figure.root);
  return [
    createElement(
      "div",
      { class: "lab-screen lab-explore" },
      createControls(client, store, signal),
      createElement("div", { class: "lab-explore-main" }, tabs.root, result),
    ),
  ];
}
