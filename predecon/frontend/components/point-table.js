/** The points as a table that can be edited by keyboard. */
import { readChoice, writeChoice } from "../common/choices.js";
import { createButton, createElement, setText } from "../common/dom.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */

export class PointTable {
  #page = readChoice("table page", 0);
  #head = createElement("tr");
  #body = createElement("tbody");
  #newRow = createElement("tr");
  #pageLabel = createElement("span");
  #note = createElement("p", { class: "lab-note" });
  #columnsKey = "";
  #client;
  #pager;

  /**
   * @param {WorkspaceClient} client
   * @param {AbortSignal} signal
   */
  constructor(client, signal) {
    this.#client = client;
    const replaceRequest = client.subscribe(
      { type: "point_table", page: this.#page },
      (payload) => this.#show(payload),
      { signal },
    );
    /** @param {number} change */
    const turnPage = (change) => {
      writeChoice("table page", Math.max(this.#page + change, 0));
      replaceRequest({ type: "point_table", page: this.#page + change });
    };
    this.#pager = createElement(
      "div",
      { class: "lab-toolbar" },
      createButton("First page", () => turnPage(-this.#page), { icon: "start" }),
      createButton("Previous page", () => turnPage(-1), { icon: "previous" }),
      this.#pageLabel,
      createButton("Next page", () => turnPage(1), { icon: "next" }),
      createButton("Last page", () => turnPage(1e6), { icon: "end" }),
    );
    const table = createElement(
      "table",
      { "aria-label": "The points" },
      createElement("thead", {}, this.#head),
      this.#body,
      createElement("tfoot", {}, this.#newRow),
    );
    this.root = createElement("div", { class: "lab-point-table" }, this.#pager, table, this.#note);
  }

  /**
   * @param {string[]} columns
   * @param {string[]} titles
   */
  #createColumns(columns, titles) {
    this.#columnsKey = JSON.stringify([columns, titles]);
    this.#head.replaceChildren(...[...titles, "action"].map((title) => createElement("th", { scope: "col" }, title)));
    this.#body.replaceChildren();
    const appendRow = () => {
      this.#client.sendCommand({
        type: "append_row",
        cells: Object.fromEntries(columns.map((column, index) => [column, inputs[index].value])),
      });
      if (columns.some((column, index) => !["name", "class"].includes(column) && !inputs[index].value)) return;
      for (const input of inputs) input.value = "";
      inputs[1].focus();
    };
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && appendRow();
    const inputs = titles.map((title) =>
      createElement("input", { "aria-label": `New ${title}`, placeholder: title, onkeydown }),
    );
    this.#newRow.replaceChildren(
      ...inputs.map((input) => createElement("td", {}, input)),
      createElement("td", {}, createButton("Add row", appendRow)),
    );
  }

  /**
   * @param {string[]} columns
   * @returns {HTMLTableRowElement}
   */
  #createRow(columns) {
    const getIndex = () => Number(row.dataset.index);
    const cells = columns.map((column) => {
      const input = createElement("input", {
        onchange: () => this.#client.sendCommand({ type: "set_cell", index: getIndex(), column, text: input.value }),
      });
      return createElement("td", {}, input);
    });
    const remove = createButton(
      "Delete row",
      () => this.#client.pendingCommands.length || this.#client.sendCommand({ type: "delete_row", index: getIndex() }),
      { icon: "close" },
    );
    const row = createElement("tr", {}, ...cells, createElement("td", {}, remove));
    return row;
  }

  /**
   * Rows keep their elements, and so the focus and any text that is being typed.
   * @param {Protocol.PointTablePayload} payload
   */
  #show({ columns, titles, rows, page, pageCount, note }) {
    if (this.#columnsKey !== JSON.stringify([columns, titles])) this.#createColumns(columns, titles);
    this.#page = page;
    this.#pager.hidden = pageCount < 2;
    setText(this.#pageLabel, `Page ${page + 1} of ${pageCount}`);
    setText(this.#note, note);
    while (this.#body.rows.length > rows.length) this.#body.deleteRow(-1);
    for (const [position, { index, cells }] of rows.entries()) {
      const row = this.#body.rows[position] ?? this.#body.appendChild(this.#createRow(columns));
      row.dataset.index = String(index);
      for (const [column, input] of [...row.querySelectorAll("input")].entries()) {
        const isBeingTyped = document.activeElement === input && input.defaultValue === cells[column];
        input.ariaLabel = `Row ${index + 1}, ${titles[column]}`;
        if (!isBeingTyped && !this.#client.pendingCommands.length) input.value = input.defaultValue = cells[column];
      }
    }
  }
}
