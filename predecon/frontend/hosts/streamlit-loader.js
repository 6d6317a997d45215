/** The Streamlit component itself. It only fetches plotly.js and streamlit.js, and says so if it cannot. */

/**
 * @typedef {object} StreamlitComponent
 * @property {HTMLElement} parentElement
 * @property {{name: string, argument: string}} data
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

// Relative to where the page was loaded from, so that a proxy's sub-path is kept.
const assets = new URL("lab-assets/SCRIPTS_HASH/", performance.getEntriesByType("navigation")[0].name);
const shared = /** @type {{predeconHost?: Promise<typeof import("./streamlit.js")>}} */ (globalThis);

async function loadHost() {
  const plotly = new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement("script"), { src: `${assets}plotly.min.js`, onload, onerror }),
    );
  });
  const [host] = await Promise.all([import(`${assets}hosts/streamlit.js`), plotly]);
  return host;
}

/** @param {HTMLElement} parent */
function showLoadError(parent) {
  const textContent =
    "PreDeCon Lab's scripts could not be loaded. Check the connection to the server, and reload the page.";
  parent.replaceChildren(
    Object.assign(document.createElement("p"), { role: "alert", className: "incorrect", textContent }),
  );
}

/** @param {StreamlitComponent} component */
export default function loadComponent(component) {
  const { parentElement, data } = component;
  shared.predeconHost ??= loadHost();
  shared.predeconHost.then(
    (host) => host.mountComponent(component),
    () => data.name === "shell" || showLoadError(parentElement),
  );
  return () =>
    shared.predeconHost?.then(
      (host) => host.unmountComponent(parentElement),
      () => "Nothing was mounted.",
    );
}
