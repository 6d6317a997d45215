/** Load: points from a file or pasted text. Oversized input is refused here, before it is sent. */
import { readChoice, writeChoice } from "../common/choices.js";
import { createButton, createElement } from "../common/dom.js";
import { Popover } from "../common/popover.js";
import { encodeBase64 } from "../protocol/codec.js";
import { Pane } from "./pane.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */

const PASTE_EXAMPLES = "A(3,1), B(2,2)\np1: (1, 5)\n[[1,5],[2,5]]\nor cells from a spreadsheet";

/**
 * @param {WorkspaceClient} client
 * @returns {HTMLElement}
 */
export function createLoadButton(client) {
  /** @type {string} */
  let pastedText = readChoice("pasted", "");
  return new Popover("Load", (panel, signal) => {
    const { maxFileBytes = 0, limitMessage = "" } = client.scene ?? {};
    const refusal = createElement(
      "p",
      { class: "incorrect", role: "alert", hidden: "" },
      `This is too large. ${limitMessage}`,
    );
    const pane = new Pane(client, "load", signal);
    /** @param {boolean} isRefused */
    const setRefused = (isRefused) => {
      refusal.hidden = !isRefused;
      pane.root.hidden = isRefused;
    };
    /**
     * @param {string} name
     * @param {Blob | undefined} content
     */
    const loadContent = async (name, content) => {
      if (!content) return;
      setRefused(content.size > maxFileBytes);
      if (content.size <= maxFileBytes)
        client.sendCommand({ type: "load_file", name, base64: await encodeBase64(content) });
    };
    const file = createElement("input", {
      type: "file",
      onchange: async () => {
        await loadContent(file.files?.[0]?.name ?? "", file.files?.[0]);
        file.value = ""; // so that the same file can be chosen again
      },
    });
    /**
     * A text area takes many seconds to lay out megabytes, so those are loaded directly.
     * @param {ClipboardEvent} event
     */
    const onpaste = (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.length < 200_000) return;
      event.preventDefault();
      loadContent("Pasted points", new Blob([text]));
    };
    const oninput = () => {
      pastedText = area.value;
      if (pastedText.length < 200_000) writeChoice("pasted", pastedText);
    };
    const area = createElement(
      "textarea",
      { rows: 4, placeholder: PASTE_EXAMPLES, "aria-label": "Or paste points", onpaste, oninput },
      pastedText,
    );
    panel.append(
      createElement(
        "div",
        { class: "lab-load" },
        createElement(
          "label",
          { class: "lab-field" },
          createElement("span", {}, "A CSV, TSV, text, ARFF, xlsx or scene file"),
          file,
        ),
        createElement("label", { class: "lab-field" }, createElement("span", {}, "Or paste points"), area),
        createButton("Use pasted points", () => loadContent("Pasted points", new Blob([area.value]))),
        refusal,
        pane.root,
        createElement("small", {}, limitMessage),
      ),
    );
  }).root;
}
