/** The embedded typefaces. */

import serif from "@fontsource/fraunces/files/fraunces-latin-700-normal.woff2";
import sans from "@fontsource/nunito/files/nunito-latin-700-normal.woff2";
import heavySans from "@fontsource/nunito/files/nunito-latin-800-normal.woff2";

const FACES = /** @type {const} */ ([
  ["Long Suit Serif", "700", serif],
  ["Long Suit Sans", "700", sans],
  ["Long Suit Sans", "800", heavySans],
]);

/** A page can hold several copies of this module, but the document needs the fonts only once. */
export function loadFonts() {
  const present = [...document.fonts].filter((font) => font.family.includes("Long Suit"));
  const fonts = present.length > 0 ? present : FACES.map(add);
  return Promise.allSettled(fonts.map((font) => font.load()));
}

/** @param {(typeof FACES)[number]} face */
function add([family, weight, bytes]) {
  const font = new FontFace(family, bytes, { weight });
  document.fonts.add(font);
  return font;
}
