/** Reading colors and sizes from the page. styles/theme.css owns the colors. */
import { createElement } from "../common/dom.js";

const COLOR_NAMES = ["ink", "soft", "paper", "muted", "grid", "red", "other", "glow", "accent"];

/** @type {Map<string, Theme>} */
const themes = new Map();

/**
 * @param {string} colorScheme
 * @returns {Record<string, string>}
 */
function resolveColors(colorScheme) {
  const probe = document.body.appendChild(
    createElement("span", { class: "lab", style: `color-scheme: ${colorScheme}` }),
  );
  const style = getComputedStyle(probe);
  const names = [...COLOR_NAMES];
  for (let index = 0; style.getPropertyValue(`--cluster${index}`); index++) names.push(`cluster${index}`);
  /** @type {Record<string, string>} */
  const colors = {};
  for (const name of names) {
    probe.style.color = `var(--${name})`;
    colors[name] = style.color;
  }
  probe.remove();
  return colors;
}

/**
 * @param {HTMLElement} element
 * @returns {Theme} The same object for as long as the theme is the same.
 */
export function readTheme(element) {
  const { color, colorScheme, fontFamily, fontSize } = getComputedStyle(element);
  const key = [color, colorScheme, fontFamily, fontSize].join();
  const theme = themes.get(key) ?? {
    colors: resolveColors(colorScheme),
    font: fontFamily,
    scale: Number.parseFloat(fontSize) / 15,
  };
  themes.set(key, theme);
  return theme;
}

/** @returns {Theme} */
export const createPrintTheme = () => ({ colors: resolveColors("light"), font: "Arial, sans-serif", scale: 1.1 });

/**
 * @param {HTMLElement} element
 * @param {() => void} onChange Called when the element's size or the theme changes.
 * @param {AbortSignal} signal
 */
export function watchAppearance(element, onChange, signal) {
  // The probe's color has a transition, whose end is the only event that a change of theme causes.
  element.append(createElement("span", { class: "lab-theme-probe", ontransitionend: onChange }));
  const observer = new ResizeObserver(onChange);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * @param {string} color As rgb(...).
 * @param {number} opacity
 */
export const withOpacity = (color, opacity) => `rgba(${color.match(/[\d.]+/g)?.slice(0, 3)},${opacity})`;

/**
 * @param {Theme} theme
 * @param {number | null} index
 */
export const getClusterColor = ({ colors }, index) => (index === null ? colors.muted : colors[`cluster${index}`]);
