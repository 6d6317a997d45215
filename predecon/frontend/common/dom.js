/** Creating elements. Strings become text, never markup. */

const ICON_PATHS = {
  start: "M6 5v14M19 5l-9 7 9 7z",
  previous: "M15 5l-7 7 7 7",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  next: "M9 5l7 7-7 7",
  end: "M18 5v14M5 5l9 7-9 7z",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 010 9h-4",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 000 9h4",
  zoomIn: "M4 10a6 6 0 1012 0 6 6 0 00-12 0M15 15l6 6M8 10h4M10 8v4",
  zoomOut: "M4 10a6 6 0 1012 0 6 6 0 00-12 0M15 15l6 6M8 10h4",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 12h1M11.500 12h1M19 12h1",
  down: "M6 9l6 6 6-6",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | ((event: any) => void)>} [attributes] A function is a listener, as in
 * `onclick`.
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function createElement(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} viewBox
 * @param {string} pathData
 * @returns {SVGSVGElement}
 */
export function createSvgPath(viewBox, pathData) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("lab-icon");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", pathData);
  return svg;
}

/** @param {keyof typeof ICON_PATHS} name */
export const createIcon = (name) => createSvgPath("0 0 24 24", ICON_PATHS[name]);

/**
 * A mouse click leaves no focus on the button, so that Space still means play.
 * @param {string} label
 * @param {() => void} action
 * @param {{icon?: keyof typeof ICON_PATHS, hint?: string, className?: string}} [options] An icon replaces the label.
 * @returns {HTMLButtonElement}
 */
export function createButton(label, action, { icon, hint, className = "" } = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.detail) button.blur();
    if (button.ariaDisabled !== "true") action();
  };
  const button = createElement(
    "button",
    { type: "button", class: className, onclick },
    icon ? createIcon(icon) : label,
  );
  if (icon) button.ariaLabel = label;
  if (hint || icon) button.title = hint ?? label;
  return button;
}

/**
 * @param {string} label
 * @param {...HTMLElement} buttons
 */
export const createGroup = (label, ...buttons) =>
  createElement("div", { class: "lab-group", role: "group", "aria-label": label }, ...buttons);

/**
 * Unlike `disabled`, this keeps the keyboard's focus.
 * @param {HTMLElement} control
 * @param {boolean} isEnabled
 */
export function setEnabled(control, isEnabled) {
  control.ariaDisabled = String(!isEnabled);
}

/**
 * @param {Element} control
 * @param {boolean} isPressed
 */
export function setPressed(control, isPressed) {
  control.ariaPressed = String(isPressed);
}

/**
 * Unchanged text is not set again, so that a screen reader does not repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const findTarget = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function downloadFile(name, content) {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  createElement("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * @param {HTMLElement} root
 * @param {Event} event
 * @returns {boolean} False if the root is in a notebook's widget, and the event happened outside that widget.
 */
export const isEventInScope = (root, event) => root.closest(".lab-widget") === findTarget(event, ".lab-widget");
