/** Keeping the scene in the address bar. st.query_params would add a history entry for each change. */

/** @import { WorkspaceClient } from "../protocol/client.js" */

const WRITE_INTERVAL_MILLISECONDS = 330; // Safari refuses more than 100 changes in 30 s

/**
 * @param {string} url
 * @returns {Record<string, string>}
 */
const parseQuery = (url) => Object.fromEntries(new URL(url.replace(/&(amp;)+/g, "&")).searchParams);

export class Address {
  /** The query that the page was opened with, or that Back or Forward led to. */
  openingQuery = parseQuery(performance.getEntriesByType("navigation")[0].name);
  /** @type {{query: Record<string, string>, signal: AbortSignal} | undefined} */
  #page;
  #lastWriteTime = 0;
  #client;

  /** @param {WorkspaceClient} client */
  constructor(client) {
    this.#client = client;
    window.addEventListener("popstate", () => {
      this.openingQuery = parseQuery(location.href);
      this.#page = undefined;
    });
    client.addListener("scene", () => client.drag || this.write());
    client.addListener("step", () => this.#writeUnlessRecent());
    setInterval(() => this.write(), WRITE_INTERVAL_MILLISECONDS); // Streamlit clears the query on a page switch
  }

  get sceneQuery() {
    const { scene, position } = this.#client;
    return { ...scene?.query, ...(position.step === "end" ? {} : { step: position.step }) };
  }

  /**
   * Opens the scene that the page was loaded with.
   * @param {import("./dataset-store.js").DatasetStore} store
   */
  async openScene(store) {
    const query = { ...this.openingQuery };
    const packedPoints = query.kept ? await store.readPoints(query.kept) : "";
    this.#client.sendCommand({ type: "open_link", query, packedPoints });
  }

  /** @param {string} name */
  hasOpeningParameter(name) {
    return name in this.openingQuery;
  }

  /**
   * Each is returned once, so that it does not override what the user does afterward.
   * @param {string} name
   */
  takeOpeningParameter(name) {
    const value = this.openingQuery[name] ?? "";
    delete this.openingQuery[name];
    return value;
  }

  /**
   * @param {Record<string, string>} query The page's own parameters.
   * @param {AbortSignal} signal They are dropped with it.
   */
  setPageQuery(query, signal) {
    this.#page = { query, signal };
    this.#writeUnlessRecent();
  }

  /** @param {Record<string, string>} query */
  buildUrl(query) {
    return new URL(`${location.pathname}?${new URLSearchParams(query)}${location.hash}`, location.href).href;
  }

  addHistoryEntry() {
    this.write();
    history.pushState(history.state, "", location.href);
  }

  #writeUnlessRecent() {
    if (performance.now() - this.#lastWriteTime > WRITE_INTERVAL_MILLISECONDS / 3) this.write();
  }

  write() {
    if (!this.#client.scene) return;
    const unread = Object.entries(this.openingQuery).filter(([name]) =>
      ["exercise", "answers", "slide"].includes(name),
    );
    const pageQuery = this.#page && !this.#page.signal.aborted ? this.#page.query : Object.fromEntries(unread);
    const url = this.buildUrl({ ...this.sceneQuery, ...pageQuery });
    if (url === location.href) return;
    this.#lastWriteTime = performance.now();
    try {
      history.replaceState(history.state, "", url);
    } catch {
      // The browser has refused a burst of changes. The interval tries again.
    }
  }
}
