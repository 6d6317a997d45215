/** What a host gives every page. */
interface PageServices {
  client: import("../protocol/client.js").WorkspaceClient;
  store: import("../hosts/dataset-store.js").DatasetStore;
  address: import("../hosts/address.js").Address;
  /** Aborts when the page is left. */
  signal: AbortSignal;
  openCompare: () => void;
  /** A published site reads no files, and writes no GIF and no offline player. */
  isSite?: boolean;
}

/** A data set in the browser's storage, without its points. */
interface StoredEntry extends Omit<Protocol.StoredDataset, "packed"> {
  query: Record<string, string>;
  byteCount: number;
  savedAt: number;
}
