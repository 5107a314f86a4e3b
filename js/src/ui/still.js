/** A notebook keeps a picture under each table, for when there is no kernel. */

/**
 * Hide the picture, and the row that JupyterLab or Notebook 6 gives it, for as long as this view lasts.
 * @param {string} id of the table
 * @param {HTMLElement} el
 * @param {AbortSignal} signal
 */
export function hideStill(id, el, signal) {
  const picture = `.ls-still-${CSS.escape(id)}`;
  const style = document.createElement("style");
  style.textContent = `${picture}, :is(.jp-OutputArea-child, .output_area):has(> * > ${picture}) {
    display: none !important;
  }`;
  el.append(style);
  signal.addEventListener("abort", () => style.remove());
}
