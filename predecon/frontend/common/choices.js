/** The user's choices, such as the open tab. They survive a page switch and a reload, within one browser tab. */

/** @type {Map<string, unknown>} Where storage is switched off or full, they last until a reload. */
const choicesInMemory = new Map();

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value}
 */
export function readChoice(name, fallback) {
  if (choicesInMemory.has(name)) return /** @type {Value} */ (choicesInMemory.get(name) ?? fallback);
  try {
    return JSON.parse(sessionStorage.getItem(`predecon-${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null removes the choice.
 */
export function writeChoice(name, value) {
  choicesInMemory.set(name, value);
  try {
    sessionStorage.setItem(`predecon-${name}`, JSON.stringify(value));
  } catch {
    // See choicesInMemory.
  }
}
