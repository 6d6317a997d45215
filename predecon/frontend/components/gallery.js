/** “Data set”: thumbnails of the presets, and of the data sets that this browser keeps. */
import { createButton, createElement, createIcon, createSvgPath, setPressed, setText } from "../common/dom.js";
import { Popover } from "../common/popover.js";
import { traceDot } from "../plot/paths.js";
import { clamp } from "../plot/viewport.js";

/** @import { DatasetStore } from "../hosts/dataset-store.js" */
/** @import { WorkspaceClient } from "../protocol/client.js" */

/**
 * @param {string} title
 * @param {Protocol.Thumbnail} thumbnail
 * @param {string} hint
 * @param {() => unknown} action
 */
function createCard(title, { side, x, y }, hint, action) {
  const dots = [...x].map((across, index) => traceDot(across, side - y[index]));
  const image = createSvgPath(`-4 -4 ${side + 8} ${side + 8}`, dots.join(""));
  image.style.strokeWidth = String(clamp(14 / dots.length ** 0.42, 1, 4.5));
  const card = createButton("", action, { hint, className: "lab-card" });
  card.append(image, createElement("span", {}, title));
  return card;
}

/**
 * @param {WorkspaceClient} client
 * @param {DatasetStore} store
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function createGallery(client, store, signal) {
  const popover = new Popover(
    "Data set",
    (panel, popoverSignal) => {
      /**
       * @param {Record<string, string>} query
       * @param {string} [packedPoints]
       */
      const openLink = (query, packedPoints) => {
        client.sendCommand({ type: "open_link", query: { ...query, show: client.settings.show }, packedPoints });
        popover.close();
      };
      const ownCards = createElement("div", { class: "lab-gallery", role: "group", "aria-label": "Your data sets" });
      const ownSection = createElement(
        "div",
        { hidden: "" },
        createElement("h3", {}, "Yours, kept in this browser"),
        ownCards,
      );
      const presetCards = createElement("div", { class: "lab-gallery", role: "group", "aria-label": "Presets" });
      panel.append(ownSection, createElement("h3", {}, "Presets"), presetCards);

      /** @param {StoredEntry} entry */
      const createOwnCard = ({ key, title, pointCount, thumbnail, query, savedAt }) => {
        const hint = `Last used ${new Date(savedAt).toLocaleString()}`;
        const card = createCard(title, thumbnail, hint, async () =>
          openLink({ ...query, kept: key }, await store.readPoints(key)),
        );
        card.append(
          createElement("small", {}, `${pointCount.toLocaleString("en-US")} ${pointCount === 1 ? "point" : "points"}`),
        );
        setPressed(card, key === client.scene?.datasetKey);
        const confirmation = createButton("Remove for good", () => store.remove(key).then(showOwnCards), {
          className: "lab-card-confirm",
        });
        const remove = createButton(
          `Remove ${title}`,
          () => {
            remove.replaceWith(confirmation);
            confirmation.focus();
          },
          { icon: "close", className: "lab-card-remove" },
        );
        return createElement("div", { class: "lab-own-card" }, card, remove);
      };
      const showOwnCards = async () => {
        const entries = await store.listEntries();
        ownSection.hidden = !entries.length;
        ownCards.replaceChildren(...entries.map(createOwnCard));
      };
      showOwnCards();
      client.subscribe(
        { type: "gallery" },
        ({ entries }) => {
          presetCards.replaceChildren(
            ...entries.map(({ presetId, title, description, thumbnail }) => {
              const card = createCard(title, thumbnail, description, () => openLink({ dataset: presetId }));
              setPressed(card, presetId === client.scene?.query.dataset);
              return card;
            }),
          );
        },
        { signal: popoverSignal },
      );
    },
    { className: "lab-dataset" },
  );

  const title = createElement("strong");
  popover.button.replaceChildren(createElement("small", {}, "Data set "), title, createIcon("down"));
  const showTitle = () => {
    setText(title, client.scene?.title ?? "");
    popover.button.title = title.textContent;
  };
  client.addListener("scene", showTitle, signal);
  showTitle();
  return popover.root;
}
