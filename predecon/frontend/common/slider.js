/** Sliders whose views follow while they are held. */

/** @import { WorkspaceClient } from "../protocol/client.js" */

/**
 * Marks a drag on the client for as long as a pointer or a key holds the slider.
 * @param {HTMLInputElement} slider
 * @param {WorkspaceClient} client
 * @param {() => "ball" | "ellipse" | null} [getShape]
 */
export function trackSliderDrag(slider, client, getShape = () => null) {
  /** @param {string[]} endTypes */
  const beginDrag = (endTypes) => {
    if (slider.disabled || client.drag) return;
    const abortController = new AbortController();
    const endDrag = () => {
      abortController.abort();
      client.setDrag(null);
    };
    for (const type of [...endTypes, "blur"])
      window.addEventListener(type, endDrag, { signal: abortController.signal });
    client.setDrag({ shape: getShape() });
  };
  slider.addEventListener("mousedown", () => beginDrag(["mouseup"]));
  slider.addEventListener("touchstart", () => beginDrag(["touchend", "touchcancel"]), { passive: true });
  slider.addEventListener("keydown", ({ key }) => key.startsWith("Arrow") && beginDrag(["keyup"]));
}
