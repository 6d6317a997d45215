/** Filling the screen for a projector. The style sheets do the rest. */
import { createButton, setText } from "./dom.js";

/**
 * @param {AbortSignal} signal Presenting ends with it.
 * @returns {HTMLButtonElement}
 */
export function createPresentButton(signal) {
  const page = document.documentElement;
  /** @param {boolean} isPresenting */
  const setPresenting = (isPresenting) => {
    page.classList.toggle("lab-presenting", isPresenting);
    setText(button, isPresenting ? "Leave" : "Present");
    if (isPresenting) {
      button.blur(); // or Space would press it again
      page.requestFullscreen?.().catch(() => "The window is filled even where full screen is refused.");
    } else if (document.fullscreenElement) document.exitFullscreen();
  };
  const button = createButton("Present", () => setPresenting(!page.classList.contains("lab-presenting")), {
    hint: "Fill the screen. Escape leaves",
    className: "lab-present",
  });
  document.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Escape" && !document.querySelector(":popover-open")) setPresenting(false);
    },
    { signal },
  );
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || setPresenting(false), { signal });
  signal.addEventListener("abort", () => setPresenting(false));
  return button;
}
