/** Everything that scripts assume about Streamlit's private DOM. styles/streamlit.css has the rest. */

const APP_SELECTOR = ".stApp";

/** Our floating elements lie outside the element that has Streamlit's color scheme, so the body takes it on too. */
export function mirrorColorScheme() {
  const app = document.querySelector(APP_SELECTOR);
  if (!app) return;
  const copyScheme = () => {
    const { colorScheme, fontFamily } = getComputedStyle(app);
    Object.assign(document.body.style, { colorScheme, fontFamily });
  };
  new MutationObserver(copyScheme).observe(app, { attributeFilter: ["class"] });
  copyScheme();
}
