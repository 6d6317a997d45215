/** The host in a notebook. Its transport is the widget's channel to the kernel. */
import { bindSettingsButtons } from "../common/document.js";
import { createElement } from "../common/dom.js";
import { createControls } from "../components/controls.js";
import { PointTable } from "../components/point-table.js";
import { Player } from "../player/player.js";
import { WorkspaceClient } from "../protocol/client.js";
import { decodePayload } from "../protocol/codec.js";
import { createStatusArea } from "./status.js";

/**
 * @param {WidgetModel} model
 * @param {HTMLElement} parent
 * @param {string} viewId
 * @param {AbortSignal} signal
 */
export function mountWidget(model, parent, viewId, signal) {
  const client = new WorkspaceClient();
  /** @type {WidgetListener} */
  const receive = (message, [data]) => {
    if (message.viewId !== viewId || message.type !== "update") return;
    client.receiveUpdate(decodePayload(new Uint8Array(data.buffer, data.byteOffset, data.byteLength)));
  };
  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => model.off("msg:custom", receive));

  const player = new Player(client, { signal, isLive: true, canExplain: true });
  const root = createElement(
    "div",
    { class: "lab lab-widget", tabindex: -1, "data-lm-suppress-shortcuts": "true" },
    createElement("style", {}, `.lab-still-${model.get("still_id")} { display: none !important; }`),
    createElement("div", { class: "lab-screen" }, createControls(client, null, signal), player.root),
    createElement("details", {}, createElement("summary", {}, "Points"), new PointTable(client, signal).root),
    createStatusArea(client),
  );
  // The keys work only while the focus is in the widget, and a clicked button gives it up.
  root.addEventListener("click", () => root.contains(document.activeElement) || root.focus({ preventScroll: true }));
  // JupyterLab would cancel Enter, which commits a field.
  root.addEventListener("keydown", (event) => event.key === "Enter" && event.stopPropagation());
  bindSettingsButtons(root, client);
  parent.append(root);
  client.sendCommand({ type: "open_link", query: {} });
  client.connect((message) => model.send({ type: "message", viewId, text: JSON.stringify(message) }));
}
