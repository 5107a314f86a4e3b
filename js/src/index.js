/** The entry point that anywidget loads. */

import { loadFonts } from "./render/fonts.js";
import { reportView, tableId } from "./transport/link.js";
import { hideStill } from "./ui/still.js";
import { mount } from "./view.js";

/** @type {import("@anywidget/types").Render} */
async function render({ model, el, signal }) {
  // Here and not in `initialize`, where a slow start would leave the widget deaf.
  await loadFonts();
  if (signal.aborted) return;
  mount(model, el, signal);
  if (!tableId(model)) return;
  hideStill(tableId(model), el, signal);
  reportView(model, el, signal);
}

export default { render };
