/** Keeping each of the user's own data sets in IndexedDB. Nothing is ever dropped unless the user removes it. */
import { readChoice } from "../common/choices.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */

const MAX_ENTRY_COUNT = 60;
const MAX_TOTAL_BYTES = 50e6;
const FULL_MESSAGE = `This browser keeps up to ${MAX_ENTRY_COUNT} data sets and ${MAX_TOTAL_BYTES / 1e6} MB, so these points are not being kept. Remove a data set under Data set, or export a scene file.`;
const UNAVAILABLE_MESSAGE =
  "This browser's storage is full or switched off, so these points are not being kept. Export a scene file to keep them.";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const waitForRequest = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open("predecon", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("entries", { keyPath: "key" });
    request.result.createObjectStore("points");
  };
  return waitForRequest(request);
}

export class DatasetStore {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** @type {Protocol.StoredDataset | null} The scene's data set, unless it is a preset or empty. */
  #current = null;
  /** @type {string | undefined} The key of a data set that did not fit. It is stored once there is room. */
  #refusedKey;
  /** @type {Set<string>} The keys that the user removed in this tab. */
  #removedKeys = new Set();
  #client;

  /** @param {WorkspaceClient} client */
  constructor(client) {
    this.#client = client;
    client.addListener("scene", ({ scene, isNewLineage }) => {
      const previous = this.#current;
      this.#current = scene.storedDataset ?? (previous?.key === scene.datasetKey ? previous : null);
      // An edit replaces the previous version. The first edit changes the title, so a loaded original stays.
      const replacedKey = !isNewLineage && previous?.title === scene.title ? previous.key : undefined;
      if (scene.storedDataset || !client.drag) this.#save(Boolean(scene.storedDataset), replacedKey);
    });
    client.addListener("drag", () => client.drag || this.#save(false));
    // Meanwhile an edit in another tab may have replaced this tab's entry.
    addEventListener("focus", () => this.#save(false));
  }

  /** @param {IDBTransactionMode} mode */
  async #openStores(mode) {
    this.#database ??= openDatabase();
    const transaction = (await this.#database).transaction(["entries", "points"], mode);
    return { transaction, entries: transaction.objectStore("entries"), points: transaction.objectStore("points") };
  }

  /**
   * @param {boolean} isNew Whether the data set has just changed. Only then is a failure reported.
   * @param {string} [replacedKey]
   */
  async #save(isNew, replacedKey) {
    const { scene } = this.#client;
    if (!this.#current || !scene) return;
    const { packed, ...description } = this.#current;
    const { points: _, kept: __, ...query } = scene.query;
    try {
      const { transaction, entries, points } = await this.#openStores("readwrite");
      transaction.onabort = () => this.#client.emit("error", UNAVAILABLE_MESSAGE);
      /** @type {StoredEntry[]} */
      const all = await waitForRequest(entries.getAll());
      const others = all.filter(({ key }) => key !== description.key && key !== replacedKey);
      if (isNew) this.#removedKeys.delete(description.key);
      if (this.#removedKeys.has(description.key)) return;
      const isFull =
        others.length >= MAX_ENTRY_COUNT ||
        others.reduce((sum, { byteCount }) => sum + byteCount, packed.length) > MAX_TOTAL_BYTES;
      this.#refusedKey = isFull ? description.key : undefined;
      if (isFull && isNew) this.#client.emit("error", FULL_MESSAGE);
      if (isFull) return;
      if (replacedKey && replacedKey !== description.key) {
        entries.delete(replacedKey);
        points.delete(replacedKey);
      }
      entries.put({ ...description, query, byteCount: packed.length, savedAt: Date.now() });
      if (!all.some(({ key }) => key === description.key)) points.put(packed, description.key);
    } catch {
      if (isNew) this.#client.emit("error", UNAVAILABLE_MESSAGE);
    }
  }

  /** @returns {Promise<StoredEntry[]>} The most recently used first. */
  async listEntries() {
    /** @type {StoredEntry[]} */
    const entries = await this.#openStores("readonly")
      .then((stores) => waitForRequest(stores.entries.getAll()))
      .catch(() => []);
    return entries.sort((first, second) => second.savedAt - first.savedAt);
  }

  /**
   * @param {string} key
   * @returns {Promise<string>} The packed points, or "" if this browser does not have them.
   */
  async readPoints(key) {
    const packed = await this.#openStores("readonly")
      .then(({ points }) => waitForRequest(points.get(key)))
      .catch(() => undefined);
    // Release 1.0 kept one data set per tab, in sessionStorage.
    const legacy = readChoice("points", { key: "", packed: "" });
    return packed ?? (legacy.key === key ? legacy.packed : "");
  }

  /** @param {string} key */
  async remove(key) {
    this.#removedKeys.add(key);
    const { entries, points } = await this.#openStores("readwrite");
    entries.delete(key);
    await waitForRequest(points.delete(key));
    if (this.#refusedKey && this.#refusedKey === this.#current?.key) await this.#save(true);
  }
}
