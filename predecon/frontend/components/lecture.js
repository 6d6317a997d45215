/** Moving through a lecture's scenes. A presenter's remote does that, and the arrow keys still step. */
import { readChoice, writeChoice } from "../common/choices.js";
import { createButton, createGroup, setEnabled, setText } from "../common/dom.js";
import { bindKeys } from "../common/keys.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */

/**
 * Call it before the player binds its keys, so that Page Up and Page Down arrive here first.
 * @param {WorkspaceClient} client
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 * @returns {HTMLElement} It is hidden unless there is a lecture.
 */
export function createLectureControls(client, screen, signal) {
  const getLength = () => client.scene?.lectureLength ?? 0;
  /** @param {number} change */
  const moveBy = (change) => {
    const number = readChoice("lecture scene", 1) + change;
    if (number < 1 || number > getLength()) return;
    writeChoice("lecture scene", number);
    client.sendCommand({ type: "open_link", query: { scene: String(number) } });
  };
  const previous = createButton("Previous scene", () => moveBy(-1), { icon: "previous", hint: "Page Up" });
  const next = createButton("Next scene", () => moveBy(1), { icon: "next", hint: "Page Down" });
  const current = createButton("", () => moveBy(0), { hint: "Return to this scene as it was saved" });
  const root = createGroup("Lecture", previous, current, next);
  /** @type {Record<string, () => void>} */
  const actions = {};
  bindKeys(screen, actions, signal);
  const update = () => {
    const lectureNumber = client.scene?.lectureNumber;
    if (lectureNumber && !client.pendingCommands.length) writeChoice("lecture scene", lectureNumber);
    root.hidden = !getLength();
    if (getLength()) Object.assign(actions, { PageUp: () => moveBy(-1), PageDown: () => moveBy(1) });
    const number = Math.min(readChoice("lecture scene", 1), getLength());
    setText(current, `Scene ${number} of ${getLength()}`);
    setEnabled(previous, number > 1);
    setEnabled(next, number < getLength());
  };
  client.addListener("scene", update, signal);
  update();
  return root;
}
