/** The keyboard, and a presenter's remote, which sends Page Up and Page Down. */
import { findTarget, isEventInScope } from "./dom.js";

const TAKES_ALL_KEYS = "textarea, [popover], [role=dialog], [role=application]";
const TAKES_ARROWS = "input, select, [role=tab], .scrollable";
const TAKES_SPACE = "input:not([type=range]), select, button, summary, a";
const TAKES_SHORTCUTS = "input:not([type=range])";

/**
 * @param {string} key
 * @returns {string | null} A selector for the elements that need this key themselves.
 */
function getKeyOwners(key) {
  if (key.startsWith("Page")) return null;
  if (key.startsWith("Ctrl+")) return TAKES_SHORTCUTS;
  return key === " " ? TAKES_SPACE : TAKES_ARROWS;
}

/**
 * @param {HTMLElement} root The keys work while most of it is in the window.
 * @param {Record<string, () => unknown>} actions By key, such as "ArrowLeft", " " or "Ctrl+z".
 * @param {AbortSignal} signal
 */
export function bindKeys(root, actions, signal) {
  /** @param {KeyboardEvent} event */
  const handleKey = (event) => {
    const shortcut = `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key?.toLowerCase()}`;
    const key = event.ctrlKey || event.metaKey ? shortcut : event.key;
    if (!Object.hasOwn(actions, key) || event.altKey || findTarget(event, TAKES_ALL_KEYS)) return;
    if (!isEventInScope(root, event)) return;
    const { top, bottom, height } = root.getBoundingClientRect();
    const isInWindow = Math.min(bottom, innerHeight) - Math.max(top, 0) > Math.min(height, innerHeight) / 2;
    const owners = getKeyOwners(key);
    if ((!isInWindow && !key.startsWith("Ctrl+")) || (owners && findTarget(event, owners))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    actions[key]();
  };
  document.addEventListener("keydown", handleKey, { capture: true, signal });
}

/**
 * @param {() => void} back
 * @param {() => void} next
 */
export const mapSteppingKeys = (back, next) => ({ ArrowLeft: back, PageUp: back, ArrowRight: next, PageDown: next });
