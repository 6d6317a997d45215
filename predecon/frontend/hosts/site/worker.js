/** The web worker. It runs the same Workspace as the app, in Pyodide. */

const SETUP = `
from predecon.workspace.endpoint import answer_message
from predecon.workspace.workspace import Workspace

workspace = Workspace(max_coordinates=max_coordinates)

def answer(text, is_reset):
    if is_reset:
        workspace.reset_delivery()
    return answer_message(workspace, text)

answer`;

/**
 * Replaces fetch, to count the bytes, and to give WebAssembly the type that a plain file host may not know.
 * @param {number} totalBytes
 */
function trackDownloads(totalBytes) {
  const plainFetch = fetch;
  let byteCount = 0;
  /** @type {Transformer<Uint8Array, Uint8Array>} */
  const counter = {
    transform(chunk, controller) {
      byteCount += chunk.length;
      postMessage({ fraction: byteCount / totalBytes });
      controller.enqueue(chunk);
    },
  };
  globalThis.fetch = async (url) => {
    const response = await plainFetch(url);
    if (!response.ok) {
      const error = `${String(url).split("/").at(-1)} gave status ${response.status}`;
      postMessage({ error }); // Pyodide would wait forever
      throw new Error(error);
    }
    const headers = { "Content-Type": String(url).endsWith(".wasm") ? "application/wasm" : "application/octet-stream" };
    return new Response(response.body?.pipeThrough(new TransformStream(counter)), { headers });
  };
}

/**
 * @param {string} indexURL
 * @param {Protocol.SiteManifest} manifest
 */
async function loadEngine(indexURL, { engineBytes, maxLiveCoordinates }) {
  trackDownloads(engineBytes);
  const loadRuntime = async () => {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      ["pyodide.js", "pyodide.asm.js"].map((name) => import(indexURL + name)),
    );
    return loadPyodide({ indexURL, createPyodideModule });
  };
  const [pyodide, packages] = await Promise.all([
    loadRuntime(),
    fetch(`${indexURL}packages.zip`).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(packages, "zip");
  pyodide.globals.set("max_coordinates", maxLiveCoordinates);
  return pyodide.runPython(SETUP);
}

/** @param {(text: string, isReset: boolean) => any} answer It returns a Python generator. */
function serveMessages(answer) {
  /** @type {any} */
  let updates;
  let timer = 0;
  // One update per task, so that a newer message can replace the views that are still to come.
  const sendNext = () => {
    const { done, value } = updates.next();
    if (done) return;
    postMessage({ update: value.toJs() });
    value.destroy();
    timer = setTimeout(sendNext, 1);
  };
  globalThis.onmessage = ({ data: { text, isReset } }) => {
    clearTimeout(timer);
    updates?.destroy();
    updates = answer(text, isReset);
    sendNext();
  };
}

globalThis.onmessage = async ({ data: { indexURL, manifest } }) => {
  try {
    serveMessages(await loadEngine(indexURL, manifest));
    postMessage({ isReady: true });
  } catch (error) {
    postMessage({ error: String(error).trim().split("\n").at(-1) });
  }
};
