/** Draws sprites on a canvas. Each card is drawn once as a bitmap, and copied from then on. */

import { CARD_HEIGHT, CARD_WIDTH, traceCard } from "./art/card.js";
import { drawSuit, suitColour } from "./art/suits.js";
import { paintOnto } from "./looks.js";

/** @import { Drawn } from "./animation.js" */
/** @import { Drawing, Looks } from "./looks.js" */
/** @import { Settings, Suit } from "./types.js" */

const GOLD = "#f2c14e";
const MOST_BITMAPS = 120;
const HALO = 70;
const SHADOW = halo("shadow", "rgb(0 0 0 / 0.42)", 13, 1);
const GLOW = halo("glow", GOLD, 34, 3);

export class Painter {
  /** @type {Map<string, HTMLCanvasElement>} */
  #bitmaps = new Map();
  #ctx;
  #looks;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Looks} looks
   */
  constructor(canvas, looks) {
    this.#ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#looks = looks;
  }

  /**
   * @param {Drawn[]} sprites
   * @param {Settings} settings
   * @param {number} ratio device pixels to a CSS pixel
   */
  paint(sprites, settings, ratio) {
    const ctx = this.#ctx;
    ctx.resetTransform();
    ctx.clearRect(0, 0, ctx.canvas.width, ctx.canvas.height);
    const back = this.#looks.back(settings.card_back);
    for (const sprite of sprites) {
      const { card, faceUp, airborne } = sprite;
      const scale = (ratio * sprite.width * (1 + 0.1 * airborne)) / CARD_WIDTH;
      ctx.setTransform(scale, 0, 0, scale, ratio * sprite.x, ratio * sprite.y);
      ctx.rotate(sprite.angle);
      ctx.scale(Math.max(0.02, Math.abs(Math.cos(Math.PI * faceUp))), 1);
      ctx.translate(-CARD_WIDTH / 2, -CARD_HEIGHT / 2);

      this.#halo(SHADOW, 1 - 0.4 * airborne, 5 + 26 * airborne);
      if (sprite.glow > 0) this.#halo(GLOW, sprite.glow, 0);
      // Four colours help as much as a large index, and whoever chose them relies on them.
      const enlarged = sprite.small && settings.card_face !== "four-colour";
      const face = enlarged ? "large-index" : settings.card_face;
      const side = card && faceUp > 0.5 ? this.#looks.face(card, face) : back;
      // Twice the pixels on a coarse screen, or a card that leans would be blurred.
      const pixels = sprite.restWidth * (ratio < 2 ? 2 * ratio : ratio);
      ctx.drawImage(this.#bitmap(side, pixels), 0, 0, CARD_WIDTH, CARD_HEIGHT);

      if (sprite.dim > 0) this.#dim(sprite.dim);
      if (sprite.named && faceUp > 0.5) this.#badge(sprite.named, sprite, settings.card_face);
      if (sprite.ringed) this.#ring();
    }
  }

  /**
   * @param {Drawing} drawing
   * @param {number} alpha
   * @param {number} drop
   */
  #halo(drawing, alpha, drop) {
    this.#ctx.globalAlpha = alpha;
    const bitmap = this.#bitmap(drawing, drawing.width);
    this.#ctx.drawImage(bitmap, -HALO, drop - HALO, drawing.width, drawing.height);
    this.#ctx.globalAlpha = 1;
  }

  /** @param {number} amount */
  #dim(amount) {
    traceCard(this.#ctx, 0);
    this.#ctx.fillStyle = `rgb(10 30 34 / ${0.27 * amount})`;
    this.#ctx.fill();
  }

  #ring() {
    const ctx = this.#ctx;
    traceCard(ctx, -7);
    for (const [colour, width] of /** @type {const} */ ([
      ["#1d1604", 17],
      [GOLD, 11],
    ])) {
      ctx.strokeStyle = colour;
      ctx.lineWidth = width;
      ctx.stroke();
    }
  }

  /**
   * The named suit, large and upright however the eight lies.
   * @param {Suit} suit
   * @param {Drawn} sprite
   * @param {string} face
   */
  #badge(suit, { badge, angle }, face) {
    const ctx = this.#ctx;
    traceCard(ctx, 0);
    ctx.fillStyle = `rgb(255 250 235 / ${0.6 * badge})`;
    ctx.fill();
    ctx.save();
    ctx.translate(CARD_WIDTH / 2, CARD_HEIGHT / 2);
    ctx.rotate(-angle);
    ctx.scale(badge, badge);
    ctx.beginPath();
    ctx.arc(0, 0, 108, 0, 2 * Math.PI);
    ctx.fillStyle = "#fff";
    ctx.fill();
    ctx.strokeStyle = GOLD;
    ctx.lineWidth = 11;
    ctx.stroke();
    drawSuit(ctx, suit, 0, 0, 138, suitColour(suit, face));
    ctx.restore();
  }

  /**
   * @param {Drawing} drawing
   * @param {number} pixels
   */
  #bitmap(drawing, pixels) {
    const key = `${drawing.key} ${Math.round(pixels)}`;
    const bitmap =
      this.#bitmaps.get(key) ?? paintOnto(document.createElement("canvas"), drawing, pixels);
    // A Map keeps its order, so putting it back last leaves the least recently used first.
    this.#bitmaps.delete(key);
    this.#bitmaps.set(key, bitmap);
    if (this.#bitmaps.size > MOST_BITMAPS) this.#bitmaps.delete([...this.#bitmaps.keys()][0]);
    return bitmap;
  }
}

/**
 * A card's blurred outline. Blurring is slow, so it is done once.
 * @param {string} key
 * @param {string} colour
 * @param {number} blur
 * @param {number} coats
 * @returns {Drawing}
 */
function halo(key, colour, blur, coats) {
  const width = CARD_WIDTH + 2 * HALO;
  /** @param {CanvasRenderingContext2D} ctx */
  const draw = (ctx) => {
    // The shape lies off the canvas, and only its shadow falls on it.
    Object.assign(ctx, { shadowColor: colour, shadowBlur: blur, shadowOffsetX: width });
    ctx.translate(HALO - width, HALO);
    traceCard(ctx, -2 * (coats - 1));
    for (let coat = 0; coat < coats; coat++) ctx.fill();
  };
  return { key, width, height: CARD_HEIGHT + 2 * HALO, draw };
}
