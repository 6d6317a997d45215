/** Compare: the controls, the player, and the questions below it. */
import { createButton, createElement, findTarget } from "../common/dom.js";
import { createControls } from "../components/controls.js";
import { createLectureControls } from "../components/lecture.js";
import { createLoadButton } from "../components/loading.js";
import { Pane } from "../components/pane.js";
import { PointTable } from "../components/point-table.js";
import { createExportMenu, createLinkButton } from "../components/sharing.js";
import { Tabs } from "../components/tabs.js";
import { Player } from "../player/player.js";

/**
 * @param {PageServices} services
 * @returns {HTMLElement[]}
 */
export function createComparePage({ client, store, address, signal, isSite }) {
  const screen = createElement("div", { class: "lab-screen" });
  const lecture = createLectureControls(client, screen, signal);
  const player = new Player(client, { signal, isLive: true, canExplain: true });
  const actions = createElement(
    "div",
    { class: "lab lab-actions" },
    isSite ? "" : createLoadButton(client),
    createLinkButton(player, address),
    createExportMenu(player, Boolean(isSite)),
  );
  /**
   * @param {Protocol.PaneName} name
   * @returns {(signal: AbortSignal) => HTMLElement}
   */
  const createPane = (name) => (tabSignal) => new Pane(client, name, tabSignal).root;
  const tabs = new Tabs(
    "Inquiries",
    {
      Differences: createPane("differences"),
      Worksheet: createPane("worksheet"),
      Relation: createPane("relation"),
      Points: (tabSignal) => new PointTable(client, tabSignal).root,
      Subspaces: createPane("subspaces"),
      "True classes": createPane("classes"),
    },
    signal,
  );
  const updateTabs = () => {
    const { scene } = client;
    if (scene) tabs.setVisibility({ Subspaces: scene.dimension > 2, "True classes": scene.hasClasses });
  };
  client.addListener("scene", updateTabs, signal);
  updateTabs();
  const subspacesButton = createButton("Subspaces", () => {
    tabs.open("Subspaces");
    tabs.root.scrollIntoView({ behavior: "smooth" });
  });
  const controls = createControls(client, store, signal, [subspacesButton]);
  player.tools.prepend(lecture);
  screen.append(actions, controls, player.root);
  tabs.root.addEventListener("click", (event) => {
    if (findTarget(event, ".lab-pane-subspaces [data-settings]")) screen.scrollIntoView({ block: "end" });
  });
  return [screen, createElement("div", { class: "lab-inquiries" }, createPane("notices")(signal), tabs.root)];
}
