/** Turns the chosen designs and pictures into things that can draw themselves. */

import { AVATARS, drawAvatar, drawPictureAvatar } from "../art/avatars.js";
import { BACKS, drawBack, drawPictureBack } from "../art/backs.js";
import { CARD_HEIGHT, CARD_WIDTH } from "../art/card.js";
import { drawFace } from "../art/faces.js";
import { drawFelt, drawPictureFelt, FELTS } from "../art/felts.js";

/** @import { Picture } from "../protocol/types.js" */

/** @typedef {string | Picture} Design a built-in one's name, or a picture */

/**
 * @typedef {object} Drawing
 * @property {string} key the same for drawings that look the same
 * @property {number} width of the box that it draws in
 * @property {number} height
 * @property {(ctx: CanvasRenderingContext2D) => void} draw
 */

const CARD = { width: CARD_WIDTH, height: CARD_HEIGHT };

export class Looks {
  /** @type {WeakMap<Picture, {key: string, image: ImageBitmap | null}>} */
  #pictures = new WeakMap();
  #decoded = 0;
  #onDecoded;

  /** @param {() => void} onDecoded */
  constructor(onDecoded) {
    this.#onDecoded = onDecoded;
  }

  /**
   * @param {string} card
   * @param {string} face
   * @param {boolean} [wild]
   * @returns {Drawing}
   */
  face(card, face, wild = false) {
    const key = `${face} ${card} ${wild}`;
    return { ...CARD, key, draw: (ctx) => drawFace(ctx, card, face, wild) };
  }

  /** @param {Design} design */
  back(design) {
    return { ...CARD, ...this.#either(design, BACKS[0], drawBack, drawPictureBack) };
  }

  /**
   * @param {Design | undefined} design
   * @param {number} chair
   */
  avatar(design, chair) {
    const usual = AVATARS[chair];
    const drawing = this.#either(design ?? usual, usual, drawAvatar, drawPictureAvatar);
    return { width: 100, height: 100, ...drawing };
  }

  /**
   * @param {Design} design
   * @param {number} width
   * @param {number} height
   */
  felt(design, width, height) {
    const drawing = this.#either(
      design,
      FELTS[0],
      (ctx, name) => drawFelt(ctx, width, height, name),
      (ctx, image) => drawPictureFelt(ctx, width, height, image),
    );
    return { width, height, ...drawing };
  }

  /**
   * @param {Design} design
   * @param {string} meanwhile shown while a picture is being decoded
   * @param {(ctx: CanvasRenderingContext2D, name: string) => void} drawNamed
   * @param {(ctx: CanvasRenderingContext2D, image: ImageBitmap) => void} drawPicture
   * @returns {Pick<Drawing, "key" | "draw">}
   */
  #either(design, meanwhile, drawNamed, drawPicture) {
    if (typeof design !== "string") {
      const { key, image } = this.#pictures.get(design) ?? this.#decode(design);
      if (image) return { key, draw: (ctx) => drawPicture(ctx, image) };
    }
    const name = typeof design === "string" ? design : meanwhile;
    return { key: name, draw: (ctx) => drawNamed(ctx, name) };
  }

  /** @param {Picture} bytes */
  #decode(bytes) {
    /** @type {{key: string, image: ImageBitmap | null}} */
    const picture = { key: `picture ${++this.#decoded}`, image: null };
    this.#pictures.set(bytes, picture);
    createImageBitmap(new Blob([bytes])).then((image) => {
      picture.image = image;
      this.#onDecoded();
    }, console.warn);
    return picture;
  }
}

/**
 * A drawing as a bitmap, so many device pixels wide.
 * @param {Drawing} drawing
 * @param {number} pixels
 */
export function painted({ width, height, draw }, pixels) {
  const whole = (/** @type {number} */ length) => Math.max(1, Math.round(length));
  const canvas = new OffscreenCanvas(whole(pixels), whole((pixels * height) / width));
  const ctx = /** @type {CanvasRenderingContext2D} */ (
    /** @type {unknown} */ (canvas.getContext("2d"))
  );
  ctx.scale(canvas.width / width, canvas.height / height);
  draw(ctx);
  return canvas.transferToImageBitmap();
}

/**
 * Fill a canvas with a drawing. Chromium attends to each 2D canvas of a page in every frame, but
 * leaves alone one that is handed a finished bitmap.
 * @param {HTMLCanvasElement} canvas
 * @param {Drawing} drawing
 * @param {number} pixels
 */
export function paintOnto(canvas, drawing, pixels) {
  const bitmap = painted(drawing, pixels);
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
}
