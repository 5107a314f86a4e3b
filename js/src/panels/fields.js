/** The form controls that the panels are made of. All are native, so all work by keyboard. */

import { h, inputOf, picture } from "../dom.js";
import { icon } from "../overlay/icons.js";
import { capitalised } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Use } from "../gallery.js" */
/** @import { Drawing } from "../looks.js" */
/** @import { Screen } from "../overlay/index.js" */
/** @import { Design } from "../types.js" */

/**
 * @param {string} legend
 * @param {...(Child | Child[])} children
 */
export const section = (legend, ...children) =>
  h("fieldset", {}, h("legend", {}, legend), ...children);

/** @param {string} label */
export const submitButton = (label) =>
  h("button", { type: "submit", class: "ls-button ls-primary" }, label);

/**
 * @param {string} group unique in the document
 * @param {boolean} checked
 * @param {() => void} onchange
 * @param {...Child} children
 */
function radio(group, checked, onchange, ...children) {
  return h("label", {}, h("input", { type: "radio", name: group, checked, onchange }), children);
}

/**
 * @template Value
 * @param {string} group
 * @param {[Value, string][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function segments(group, options, chosen, choose) {
  const radios = options.map(([value, label]) =>
    radio(group, value === chosen, () => choose(value), label),
  );
  return h("div", { class: "ls-segments" }, radios);
}

/**
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function menu(label, options, chosen, choose) {
  const onchange = (/** @type {Event} */ event) => choose(options[Number(inputOf(event).value)][0]);
  const items = options.map(([value, text], index) =>
    h("option", { value: index, selected: value === chosen }, text),
  );
  return h(
    "label",
    { class: "ls-field" },
    h("span", {}, label),
    h(
      "span",
      { class: "ls-menu" },
      h("select", { "aria-label": label, onchange }, items),
      icon("more"),
    ),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 */
export function toggle(label, checked, set) {
  const onchange = (/** @type {Event} */ event) => set(inputOf(event).checked);
  return h(
    "label",
    { class: "ls-field" },
    h("span", {}, label),
    h("input", { type: "checkbox", role: "switch", checked, onchange }),
  );
}

/**
 * @param {string} label
 * @param {{min: number, max: number, step: number, value: number}} range
 * @param {(value: number) => void} set
 */
export function slider(label, range, set) {
  const oninput = (/** @type {Event} */ event) => set(inputOf(event).valueAsNumber);
  return h(
    "label",
    { class: "ls-field" },
    h("span", {}, label),
    h("input", { type: "range", ...range, oninput }),
  );
}

/**
 * A row of designs to choose from and, where a picture will do, a way to the device's gallery.
 * @param {Screen} screen
 * @param {object} choice
 * @param {Use | "card_face"} choice.setting
 * @param {number} [choice.chair]
 * @param {string[]} choice.designs
 * @param {Design} choice.chosen
 * @param {(design: Design) => Drawing} choice.drawing
 */
export function swatches({ id, player }, { setting, chair, designs, chosen, drawing }) {
  const tiles = designs.map((design) =>
    radio(
      `${id}-${setting}`,
      design === chosen,
      () => player.set(setting, design, chair),
      picture(drawing(design), "ls-swatch"),
      capitalised(design.replace("large-", "large ")),
    ),
  );
  const className = `ls-swatches ls-${setting.replace("_", "-")}`;
  if (setting === "card_face") return h("div", { class: className }, tiles);

  const onchange = (/** @type {Event} */ event) => {
    const file = inputOf(event).files?.item(0);
    if (file) player.upload(setting, file, chair);
    inputOf(event).value = ""; // or choosing the same file again would be no change
  };
  const own = typeof chosen !== "string";
  const purpose = { background: "the table", card_back: "the card back", avatars: "the avatar" };
  const gallery = h(
    "label",
    { class: own ? "ls-chosen" : null },
    h("input", {
      type: "file",
      accept: "image/*",
      "aria-label": `Picture for ${purpose[setting]}`,
      onchange,
    }),
    own
      ? picture(drawing(chosen), "ls-swatch")
      : h("span", { class: "ls-swatch ls-gallery" }, icon("picture")),
    "Picture",
  );
  return h("div", { class: className }, tiles, gallery);
}
