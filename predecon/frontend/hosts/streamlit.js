/** The Streamlit host. One client serves all pages, because a page switch reloads no module. */
import { bindSettingsButtons } from "../common/document.js";
import { createComparePage } from "../pages/compare.js";
import { createExercisePage } from "../pages/exercises.js";
import { createExplorePage } from "../pages/explore.js";
import { createComponentsView, createDefinition, createLessonPage, createLimitationsView } from "../pages/lessons.js";
import { WorkspaceClient } from "../protocol/client.js";
import { Address } from "./address.js";
import { DatasetStore } from "./dataset-store.js";
import { connectSocket } from "./socket.js";
import { createStatusArea } from "./status.js";
import { mirrorColorScheme } from "./streamlit-dom.js";

/**
 * @type {Record<string, (services: PageServices, argument: string) => HTMLElement[]>} By ComponentName in
 * predecon/ui/widgets.py.
 */
const COMPONENTS = {
  shell: () => [],
  compare: createComparePage,
  lesson: createLessonPage,
  explore: createExplorePage,
  exercises: createExercisePage,
  definition: createDefinition,
  components: createComponentsView,
  limitations: createLimitationsView,
};

const client = new WorkspaceClient();
const store = new DatasetStore(client);
const address = new Address(client);
/** @type {WeakMap<HTMLElement, AbortController>} */
const mounted = new WeakMap();

mirrorColorScheme();
document.body.append(createStatusArea(client));
bindSettingsButtons(document.body, client);
await address.openScene(store);
connectSocket(client, new URL("../../../lab-socket", import.meta.url));

/** @param {import("./streamlit-loader.js").StreamlitComponent} component */
export function mountComponent({ parentElement, data, setTriggerValue }) {
  address.write();
  if (mounted.has(parentElement)) return;
  const abortController = new AbortController();
  mounted.set(parentElement, abortController);
  const services = {
    client,
    store,
    address,
    signal: abortController.signal,
    openCompare: () => setTriggerValue("open_compare", true),
  };
  parentElement.append(...COMPONENTS[data.name](services, data.argument));
}

/** @param {HTMLElement} parentElement */
export function unmountComponent(parentElement) {
  mounted.get(parentElement)?.abort();
  mounted.delete(parentElement);
  parentElement.replaceChildren();
  client.emit("navigation", null);
}
