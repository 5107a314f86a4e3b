/** The entry point that anywidget loads. */

import { loadFonts } from "./fonts.js";
import { mount } from "./view.js";

/** @type {import("@anywidget/types").Render} */
async function render({ model, el, signal }) {
  // Here and not in `initialize`, where a slow start would leave the widget deaf.
  await loadFonts();
  if (!signal.aborted) mount(model, el, signal);
}

export default { render };
