/** The host of a published site. The address's hash names the page. */
import { bindSettingsButtons } from "../../common/document.js";
import { createElement } from "../../common/dom.js";
import { createComparePage } from "../../pages/compare.js";
import { createLessonPage } from "../../pages/lessons.js";
import { WorkspaceClient } from "../../protocol/client.js";
import { Address } from "../address.js";
import { DatasetStore } from "../dataset-store.js";
import { createStatusArea } from "../status.js";
import { Engine } from "./engine.js";
import { fetchDecompressed } from "./files.js";
import { SiteTransport } from "./transport.js";

/** @type {Record<string, string>} */
const LESSONS = { "#red-point": "lesson", "#subspaces": "subspace_lesson" };

/** @type {Protocol.SiteManifest} */
const manifest = JSON.parse(document.getElementById("manifest")?.textContent ?? "");
const client = new WorkspaceClient();
const store = new DatasetStore(client);
const address = new Address(client);
const engine = new Engine();
const transport = new SiteTransport(client, engine, manifest);
let abortController = new AbortController();
let shownHash = "";

/** @param {string} hash */
function navigateTo(hash) {
  address.write();
  history.pushState(null, "", `${location.pathname}?${new URLSearchParams(address.sceneQuery)}${hash}`);
  showPage();
}

function showPage() {
  shownHash = location.hash;
  client.emit("navigation", null);
  abortController.abort();
  abortController = new AbortController();
  const openCompare = () => navigateTo("");
  const services = { client, store, address, signal: abortController.signal, openCompare };
  const lesson = LESSONS[location.hash];
  const elements = lesson ? createLessonPage(services, lesson) : createComparePage({ ...services, isSite: true });
  document.querySelector("main")?.replaceChildren(...elements);
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("nav a"))) {
    link.ariaCurrent = link.hash === location.hash ? "page" : null;
    link.blur();
  }
}

const plotly = await fetchDecompressed(new URL("../../plotly.bin", import.meta.url));
await new Promise((onload) => {
  const src = URL.createObjectURL(new Blob([plotly], { type: "text/javascript" }));
  document.head.append(createElement("script", { src, onload }));
});
document.querySelector("header")?.append(engine.root);
document.body.append(createStatusArea(client));
bindSettingsButtons(document.body, client);
await address.openScene(store);
addEventListener("popstate", () => location.hash === shownHash || showPage());
document.querySelector("nav")?.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  navigateTo(event.target.hash);
});
showPage();
transport.connect();
engine.start(
  manifest,
  (update) => transport.receiveEngineUpdate(update),
  () => transport.connect(),
);
