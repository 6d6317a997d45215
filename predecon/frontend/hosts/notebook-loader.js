/** The anywidget module. A notebook may save it with each widget, so it asks the kernel for all other scripts. */

const shared = /** @type {{predeconWidget?: Promise<typeof import("./notebook.js")>}} */ (globalThis);

/** @param {BlobPart} source */
const createScriptUrl = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/**
 * @param {WidgetAssets} assets
 * @param {DataView<ArrayBuffer>} plotly
 */
async function installAssets({ styles, modules }, plotly) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  // With `define` hidden, plotly.js sets its global even where the notebook has RequireJS.
  const src = createScriptUrl(new Blob(["(function (define) {", plotly, "\n})();"]));
  await new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src, onload })));
  const urls = new Map();
  let url = "";
  for (const [name, source] of modules) {
    url = createScriptUrl(source.replace(/(?<=from ")lab\/[^"]*/g, (specifier) => urls.get(specifier)));
    urls.set(name, url);
  }
  return import(url);
}

/** @param {{model: WidgetModel, el: HTMLElement}} context */
function render({ model, el }) {
  const abortController = new AbortController();
  const viewId = String(Math.random());
  /** @type {WidgetListener} */
  const receive = async (message, buffers) => {
    if (message.viewId !== viewId || message.type !== "welcome") return;
    if (message.assets) shared.predeconWidget ??= installAssets(message.assets, buffers[0]);
    const host = await shared.predeconWidget;
    if (!abortController.signal.aborted) host?.mountWidget(model, el, viewId, abortController.signal);
  };
  model.on("msg:custom", receive);
  model.send({ type: "open", viewId, needsAssets: !shared.predeconWidget });
  return () => {
    abortController.abort();
    model.off("msg:custom", receive);
    model.send({ type: "close", viewId });
  };
}

export default { render };
