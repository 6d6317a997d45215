/** The two lessons, and the interactive parts of How it works. */
import { createElement } from "../common/dom.js";
import { createControls } from "../components/controls.js";
import { Pane } from "../components/pane.js";

/**
 * @param {PageServices} services
 * @param {string} name Of the lesson's pane.
 * @returns {HTMLElement[]}
 */
export function createLessonPage({ client, address, signal, openCompare }, name) {
  const slideNumber = Number.parseInt(address.takeOpeningParameter("slide"), 10);
  /** @param {number} index */
  const onSlide = (index) => address.setPageQuery(index ? { slide: String(index + 1) } : {}, signal);
  const pane = new Pane(client, /** @type {Protocol.PaneName} */ (name), signal, {
    openCompare,
    onSlide,
    firstSlide: slideNumber ? slideNumber - 1 : undefined,
  });
  return [createElement("div", { class: "lab-screen" }, pane.root)];
}

/**
 * @param {PageServices} services
 * @param {string} definition
 * @returns {HTMLElement[]}
 */
export const createDefinition = ({ client, signal }, definition) => [
  new Pane(client, "definition", signal, { isLive: () => true, fixedChoices: { definition } }).root,
];

/**
 * @param {PageServices} services
 * @returns {HTMLElement[]}
 */
export function createComponentsView({ client, store, signal }) {
  const pane = new Pane(client, "components", signal, { isLive: () => true });
  return [
    createElement("div", { class: "lab-screen lab-below-tabs" }, createControls(client, store, signal), pane.root),
  ];
}

/**
 * @param {PageServices} services
 * @returns {HTMLElement[]}
 */
export const createLimitationsView = ({ client, signal }) => [new Pane(client, "limitations", signal).root];
