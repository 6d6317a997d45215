/** Links and downloads. */
import { createButton, createElement, downloadFile, setEnabled, setText } from "../common/dom.js";
import { Popover } from "../common/popover.js";
import { saveAnimation, saveStill } from "../player/exports.js";
import { Pane } from "./pane.js";

/** @import { Address } from "../hosts/address.js" */
/** @import { Player } from "../player/player.js" */
/** @import { WorkspaceClient } from "../protocol/client.js" */

/**
 * Shows a link, because browsers withhold the clipboard on plain http, and copies it where they do not.
 * @param {string} url
 * @returns {HTMLElement}
 */
export function createLinkBox(url) {
  const field = createElement("input", {
    readonly: "",
    "aria-label": "Link",
    value: url,
    onfocus: () => field.select(),
  });
  const status = createElement("p", { class: "lab-note", role: "status" });
  const copyLink = async () => {
    try {
      await navigator.clipboard.writeText(url);
      setText(status, "Copied.");
    } catch {
      requestAnimationFrame(() => field.focus());
      setText(status, "The link is selected. Press Ctrl+C or ⌘C to copy it.");
    }
  };
  copyLink();
  return createElement("div", { class: "lab-link" }, field, createButton("Copy", copyLink), status);
}

/**
 * @param {WorkspaceClient} client
 * @param {string} label
 * @param {() => Protocol.ExportRequest | Protocol.PrintoutRequest | Protocol.HomeworkRequest} buildRequest
 * @param {Parameters<typeof createButton>[2]} [options]
 */
export function createDownloadButton(client, label, buildRequest, options) {
  return createButton(
    label,
    async () => {
      const file = await client.requestOnce(buildRequest());
      if (file) downloadFile(file.name, file.content);
    },
    options,
  );
}

/**
 * @param {WorkspaceClient} client
 * @param {string} label
 * @param {Protocol.ExportFormat} format
 * @param {Parameters<typeof createButton>[2]} [options]
 */
const createExportButton = (client, label, format, options) =>
  createDownloadButton(client, label, () => ({ type: "export", format, step: client.position.step }), options);

/** @param {WorkspaceClient} client */
const createSceneFileButton = (client) =>
  createExportButton(client, "Scene file", "scene", { hint: "Open it again with Load" });

/**
 * @param {Player} player
 * @param {Address} address
 * @returns {HTMLElement}
 */
export function createLinkButton({ client, transport }, address) {
  return new Popover("Copy link", (panel) => {
    transport.pause();
    const content = client.scene?.query.kept
      ? [createElement("p", {}, "These points are too many for a link. Share the scene file instead.")]
      : [
          createElement("p", {}, "This link holds the points, their order, the parameters and the step."),
          createLinkBox(address.buildUrl(address.sceneQuery)),
        ];
    panel.append(createElement("div", { class: "lab-sharing" }, ...content, createSceneFileButton(client)));
  }).root;
}

/**
 * @param {Player} player
 * @param {boolean} isSite
 * @returns {HTMLElement}
 */
export function createExportMenu(player, isSite) {
  const { client } = player;
  const gifLabel = "Animated GIF";
  const gifButton = createButton(gifLabel, async () => {
    setEnabled(gifButton, false);
    try {
      await saveAnimation(player, (fraction) => setText(gifButton, `Drawing… ${Math.round(100 * fraction)}%`));
    } finally {
      setEnabled(gifButton, true);
      setText(gifButton, gifLabel);
    }
  });
  const offlineExport = [
    createElement("p", {}, "One HTML file that steps, plays and narrates with no server and no network."),
    createExportButton(client, "Offline player", "offline_player", { className: "primary" }),
  ];
  return new Popover("Export", (panel, signal) => {
    player.transport.pause();
    panel.append(
      createElement(
        "div",
        { class: "lab-sharing" },
        ...(isSite ? [] : offlineExport),
        createElement(
          "div",
          { class: "lab-toolbar" },
          createButton("This step as SVG", () => saveStill(player, "svg")),
          createButton("This step as PNG", () => saveStill(player, "png")),
          isSite ? "" : gifButton,
        ),
        createElement(
          "div",
          { class: "lab-toolbar" },
          createExportButton(client, "Result (CSV)", "result_csv"),
          createExportButton(client, "Step table (CSV)", "steps_csv"),
          createExportButton(client, "Python snippet", "snippet"),
          createSceneFileButton(client),
        ),
        new Pane(client, "snippet", signal).root,
      ),
    );
  }).root;
}
