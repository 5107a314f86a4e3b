/** Building plain DOM, and bringing what is on screen in line with it. */

import morphdom from "morphdom";
import { paintOnto } from "../render/looks.js";
import { clamp } from "../render/numbers.js";

/** @import { Drawing } from "../render/looks.js" */

/** @typedef {Node | string | null | undefined | false} Child */

const HANDLERS = [
  "onclick",
  "oninput",
  "onchange",
  "onsubmit",
  "onfocus",
  "onkeydown",
  "onpointerdown",
  "onpointermove",
  "onpointerenter",
  "onpointerleave",
];

/** @type {WeakMap<Element, Drawing>} */
const unpainted = new WeakMap();

/**
 * Strings become text, never markup. `data-key` keeps an element's identity across updates.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (HANDLERS.includes(name)) Object.assign(element, { [name]: value });
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * @param {string} label its accessible name, and its text unless there are children
 * @param {() => void} onclick
 * @param {Record<string, unknown>} [attributes]
 * @param {...Child} children
 */
export function button(label, onclick, attributes = {}, ...children) {
  const own = { type: "button", "data-key": label, onclick, ...attributes };
  if (children.length === 0) return h("button", own, label);
  return h("button", { "aria-label": label, ...own }, children);
}

/** Text for screen readers only. @param {string} text */
export const unseen = (text) => h("span", { class: "ls-unseen" }, text);

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {KeyboardEvent} event */
export const isTyping = (event) => inputOf(event).matches("[type=text], [type=number], select");

/** @param {...(string | false | null | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {Record<string, number>} lengths */
export function pixels(lengths) {
  return Object.entries(lengths).reduce(
    (css, [name, px]) => `${css}${name}:${px.toFixed(1)}px;`,
    "",
  );
}

/**
 * An SVG element.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Element} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} path
 * @param {string} viewBox
 * @param {string} className
 */
export function svg(path, viewBox, className) {
  const attributes = { viewBox, class: className, "aria-hidden": "true" };
  return shape("svg", attributes, shape("path", { d: path }));
}

/**
 * A canvas that `update` paints, sharply, at whatever width the stylesheet gives it.
 * @param {Drawing} drawing
 * @param {string} className
 */
export function picture(drawing, className) {
  const style = `aspect-ratio:${drawing.width}/${drawing.height}`;
  const attributes = { class: className, style, "data-art": drawing.key, "aria-hidden": true };
  const canvas = h("canvas", attributes);
  unpainted.set(canvas, drawing);
  return canvas;
}

/**
 * Change as little as it takes, so that focus, scrolling and a touch in progress survive.
 * An element that newly has `data-reveal` is scrolled into sight.
 * @param {HTMLElement} container
 * @param {Child[]} children
 * @param {boolean} repaint the pictures' sizes may have changed
 */
export function update(container, children, repaint) {
  const revealing = () => [...container.querySelectorAll("[data-reveal]")];
  const revealed = revealing();
  morphdom(container, h("div", {}, children), {
    childrenOnly: true,
    getNodeKey: (node) => (node instanceof HTMLElement ? node.dataset.key : undefined),
    onBeforeElUpdated(shown, wanted) {
      for (const name of HANDLERS) Reflect.set(shown, name, Reflect.get(wanted, name));
      // Touching a menu that is open would move its highlight.
      if (shown.matches("select:focus") && shown.isEqualNode(wanted)) return false;
      const drawing = unpainted.get(wanted);
      if (!drawing) return !shown.matches("input[type=text]:focus, input[type=number]:focus");
      const stale = repaint || shown.dataset.art !== wanted.dataset.art;
      if (stale) unpainted.set(shown, drawing);
      return stale;
    },
  });
  for (const canvas of container.querySelectorAll("canvas")) {
    const drawing = unpainted.get(canvas);
    if (drawing) paintOnto(canvas, drawing, canvas.offsetWidth * Math.max(2, devicePixelRatio));
    unpainted.delete(canvas);
  }
  const toReveal = revealing().find((element) => !revealed.includes(element));
  if (toReveal) reveal(toReveal);
}

/**
 * Scroll only the element's own box: `scrollIntoView` would move the notebook too.
 * @param {Element} element
 */
function reveal(element) {
  const box = element.closest(".ls-scroller > *");
  if (!box) return;
  const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
  const spare = clamp((outer.height - inner.height) / 2, 0, inner.height);
  // Of something taller than the box, show the beginning.
  box.scrollTop += Math.min(
    inner.top - outer.top - spare,
    Math.max(0, inner.bottom - outer.bottom + spare),
  );
}
