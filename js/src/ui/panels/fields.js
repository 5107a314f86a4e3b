/** The form controls that the panels are made of. All are native, so all work by keyboard. */

import { button, h, inputOf, picture } from "../dom.js";
import { icon } from "../icons.js";
import { capitalised } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Use } from "../gallery.js" */
/** @import { Design, Drawing } from "../../render/looks.js" */
/** @import { Screen } from "../overlay/index.js" */

const PURPOSES = { background: "the table", card_back: "the card back", avatars: "the avatar" };

/**
 * @param {string} legend
 * @param {...(Child | Child[])} children
 */
export const section = (legend, ...children) =>
  h("fieldset", {}, h("legend", {}, legend), ...children);

/**
 * @template {string | number | boolean | null} Value
 * @param {Value} value
 * @param {string} label
 * @returns {[Value, string]}
 */
export const option = (value, label) => [value, label];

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
    { class: "ls-field", "data-key": `field ${label}` },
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
    { class: "ls-field", "data-key": `field ${label}` },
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
 * A row of designs to choose from. Where a picture will do, the last tile leads to the device's
 * gallery, and then keeps the picture that was chosen there.
 * @param {Screen} screen
 * @param {object} choice
 * @param {Use | "card_face"} choice.setting
 * @param {number} [choice.chair]
 * @param {string[]} choice.designs
 * @param {Design} choice.chosen
 * @param {(design: Design) => Drawing} choice.drawing
 */
export function swatches({ id, player, settings }, { setting, chair, designs, chosen, drawing }) {
  const group = `${id}-${setting}`;
  const tiles = designs.map((design) =>
    radio(
      group,
      design === chosen,
      () => player.set(setting, design, chair),
      picture(drawing(design), "ls-swatch"),
      capitalised(design.replace("large-", "large ")),
    ),
  );
  const row = { class: `ls-swatches ls-${setting.replace("_", "-")}` };
  if (setting === "card_face") return h("div", row, tiles);

  const onchange = (/** @type {Event} */ event) => {
    const file = inputOf(event).files?.item(0);
    if (file) player.upload(setting, file, chair);
    inputOf(event).value = ""; // or choosing the same file again would be no change
  };
  const purpose = PURPOSES[setting];
  const own = settings._pictures[chair === undefined ? setting : `${setting}/${chair}`];
  const gallery = h("input", {
    type: "file",
    accept: "image/*",
    "aria-label": own ? `Change picture for ${purpose}` : `Picture for ${purpose}`,
    "data-key": `gallery ${setting}`,
    onchange,
  });
  if (!own) {
    const empty = h("span", { class: "ls-swatch ls-gallery" }, icon("picture"));
    return h("div", row, tiles, h("label", {}, gallery, empty, "Picture"));
  }

  /** @param {"use" | "remove"} action */
  const ask = (action) => () => player.ask("picture", { name: setting, chair, action });
  const inUse = typeof chosen !== "string";
  return [
    h(
      "div",
      row,
      tiles,
      radio(group, inUse, ask("use"), picture(drawing(own), "ls-swatch"), "Yours"),
    ),
    h(
      "div",
      { class: "ls-own-picture" },
      h("label", { class: "ls-link" }, gallery, "Change picture"),
      button(
        `Remove picture for ${purpose}`,
        ask("remove"),
        { class: "ls-link" },
        "Remove picture",
      ),
    ),
  ];
}
