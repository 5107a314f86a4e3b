/**
 * Draws each card on a small canvas of its own, and moves it by a transform. A card in flight then
 * costs no drawing at all: the browser's compositor does the work, off the main thread.
 */

import { CARD_HEIGHT, CARD_WIDTH } from "../art/card.js";
import {
  drawBadge,
  drawDimming,
  drawRing,
  GLOW,
  HALO,
  LIFTED_SHADOW,
  SHADOW,
} from "../art/marks.js";
import { painted, paintOnto } from "./looks.js";

/** @import { Drawn } from "./animation.js" */
/** @import { Drawing, Looks } from "./looks.js" */
/** @import { Sprite } from "./scene.js" */
/** @import { Settings } from "../protocol/types.js" */

/** @typedef {{canvas: HTMLCanvasElement, look: string, place: string}} Layer */

const MOST_BITMAPS = 120;
// Room round a card for its shadow and its ring.
const MARGIN = 24;
const SHADOW_DENSITY = 0.25;
const PLAIN = { width: CARD_WIDTH + 2 * MARGIN, height: CARD_HEIGHT + 2 * MARGIN };

/** Twice the pixels on a coarse screen, or a card that leans would be blurred. @param {number} ratio */
const densityFor = (ratio) => (ratio < 2 ? 2 * ratio : ratio);

/** Each side has its own layer, so that turning a card over draws nothing. @param {Sprite} sprite */
const sideId = ({ id, faceUp }) => `${id} ${faceUp > 0.5 ? "face" : "back"}`;
/** @param {Sprite} sprite */
const shadowId = ({ id }) => `${id} shadow`;

export class Painter {
  /** @type {Map<string, ImageBitmap>} */
  #bitmaps = new Map();
  /** @type {Map<string, Layer>} */
  #layers = new Map();
  /** Drawn ahead, for cards that are about to be dealt. @type {Map<string, Layer>} */
  #ready = new Map();
  #container;
  #looks;

  /**
   * @param {HTMLElement} container
   * @param {Looks} looks
   */
  constructor(container, looks) {
    this.#container = container;
    this.#looks = looks;
  }

  /**
   * @param {Drawn[]} sprites
   * @param {Settings} settings
   * @param {number} ratio device pixels to a CSS pixel
   */
  paint(sprites, settings, ratio) {
    const gone = new Set(this.#layers.keys());
    const density = densityFor(ratio);
    for (const sprite of sprites) {
      const { restWidth, airborne } = sprite;
      const card = this.#card(sprite, settings, restWidth * density);
      this.#show(sideId(sprite), card, sprite, density, 0);
      gone.delete(sideId(sprite));
      // Cards that fly face down come by the dozen, and are too small to miss a second shadow.
      if (airborne === 0 || !sprite.card) continue;
      const id = shadowId(sprite);
      const { canvas } = this.#show(id, LIFTED_SHADOW, sprite, SHADOW_DENSITY, 30 * airborne);
      canvas.style.opacity = airborne.toFixed(2);
      gone.delete(id);
    }
    for (const id of gone) {
      this.#layers.get(id)?.canvas.remove();
      this.#layers.delete(id);
    }
  }

  /**
   * Draw these cards' sides and shadows now, so that nothing is drawn while they are in flight.
   * @param {Sprite[]} sprites
   * @param {Settings} settings
   * @param {number} ratio
   */
  prepare(sprites, settings, ratio) {
    const density = densityFor(ratio);
    this.#ready.clear();
    for (const sprite of sprites.filter((each) => !this.#layers.has(sideId(each)))) {
      const { width } = sprite;
      for (const faceUp of sprite.card ? [0, 1] : [0]) {
        const side = { ...sprite, faceUp, dim: 0, ringed: false };
        const card = this.#card(side, settings, width * density);
        this.#ready.set(sideId(side), redrawn(newLayer(), card, width, density));
      }
      if (!sprite.card) continue;
      this.#ready.set(shadowId(sprite), redrawn(newLayer(), LIFTED_SHADOW, width, SHADOW_DENSITY));
    }
  }

  /**
   * Bring a layer up to date, touching only what has changed.
   * @param {string} id
   * @param {Drawing} drawing centred on the card
   * @param {Drawn} sprite
   * @param {number} density of its bitmap, in pixels to a CSS pixel
   * @param {number} drop how far a shadow falls below the card
   */
  #show(id, drawing, { x, y, z, angle, width, restWidth, faceUp, airborne }, density, drop) {
    const layer = redrawn(this.#layers.get(id) ?? this.#add(id), drawing, restWidth, density);
    const { style } = layer.canvas;
    const unit = restWidth / CARD_WIDTH;
    const scale = (width / restWidth) * (1 + 0.1 * airborne);
    const turned = Math.max(0.02, Math.abs(Math.cos(Math.PI * faceUp)));
    const [left, top] = [x - (drawing.width * unit) / 2, y - (drawing.height * unit) / 2];
    const transform = `translate(${left}px,${top + drop * unit * scale}px) rotate(${angle}rad) scale(${scale * turned},${scale})`;
    const place = `${transform} ${z}`;
    if (place !== layer.place) {
      style.transform = transform;
      style.zIndex = String(Math.round(4 * z) + (drop ? 0 : 1));
    }
    return Object.assign(layer, { place });
  }

  /** @param {string} id */
  #add(id) {
    const layer = this.#ready.get(id) ?? newLayer();
    this.#ready.delete(id);
    this.#container.append(layer.canvas);
    this.#layers.set(id, layer);
    return layer;
  }

  /**
   * The side that shows, with all that lies under and over it.
   * @param {Sprite} sprite
   * @param {Settings} settings
   * @param {number} pixels across the card
   * @returns {Drawing}
   */
  #card(sprite, settings, pixels) {
    const { faceUp, dim, glow, badge, named, angle, ringed = false } = sprite;
    const side = this.#side(sprite, settings);
    const suit = faceUp > 0.5 && named;
    const margin = glow > 0 ? HALO : MARGIN;
    /** @param {CanvasRenderingContext2D} ctx */
    const draw = (ctx) => {
      ctx.translate(margin, margin);
      if (glow > 0) this.#halo(ctx, GLOW, glow, 0);
      ctx.drawImage(this.#plain(side, pixels), -MARGIN, -MARGIN, PLAIN.width, PLAIN.height);
      if (dim > 0) drawDimming(ctx, dim);
      if (suit) drawBadge(ctx, suit, badge, angle, settings.card_face);
      if (ringed) drawRing(ctx);
    };
    const key = [side.key, dim, glow, ringed, suit && [suit, badge, angle]].join();
    return { key, width: CARD_WIDTH + 2 * margin, height: CARD_HEIGHT + 2 * margin, draw };
  }

  /**
   * @param {Sprite} sprite
   * @param {Settings} settings
   */
  #side({ card, faceUp, small }, { card_face: chosen, card_back: back }) {
    // Four colours help as much as a large index, and whoever chose them relies on them.
    const face = small && chosen !== "four-colour" ? "large-index" : chosen;
    return card && faceUp > 0.5 ? this.#looks.face(card, face) : this.#looks.back(back);
  }

  /**
   * A side with its shadow.
   * @param {Drawing} side
   * @param {number} pixels across the card
   */
  #plain(side, pixels) {
    /** @param {CanvasRenderingContext2D} ctx */
    const draw = (ctx) => {
      ctx.translate(MARGIN, MARGIN);
      this.#halo(ctx, SHADOW, 1, 5);
      side.draw(ctx);
    };
    return this.#bitmap({ ...PLAIN, key: side.key, draw }, (pixels * PLAIN.width) / CARD_WIDTH);
  }

  /**
   * Blurring is slow, so it is done once.
   * @param {CanvasRenderingContext2D} ctx
   * @param {Drawing} drawing
   * @param {number} alpha
   * @param {number} drop
   */
  #halo(ctx, drawing, alpha, drop) {
    ctx.globalAlpha = alpha;
    const bitmap = this.#bitmap(drawing, drawing.width);
    ctx.drawImage(bitmap, -HALO, drop - HALO, drawing.width, drawing.height);
    ctx.globalAlpha = 1;
  }

  /**
   * @param {Drawing} drawing
   * @param {number} pixels
   */
  #bitmap(drawing, pixels) {
    const key = `${drawing.key} ${Math.round(pixels)}`;
    const bitmap = this.#bitmaps.get(key) ?? painted(drawing, pixels);
    // A Map keeps its order, so putting it back last leaves the least recently used first.
    this.#bitmaps.delete(key);
    this.#bitmaps.set(key, bitmap);
    if (this.#bitmaps.size > MOST_BITMAPS) {
      const [[oldestKey, oldest]] = this.#bitmaps;
      this.#bitmaps.delete(oldestKey);
      oldest.close(); // or its pixels would wait for the garbage collector
    }
    return bitmap;
  }
}

/** @returns {Layer} */
const newLayer = () => ({ canvas: document.createElement("canvas"), look: "", place: "" });

/**
 * @param {Layer} layer
 * @param {Drawing} drawing which it may have already
 * @param {number} cardWidth
 * @param {number} density
 */
function redrawn(layer, drawing, cardWidth, density) {
  const look = `${drawing.key} ${cardWidth} ${density}`;
  if (look === layer.look) return layer;
  const unit = cardWidth / CARD_WIDTH;
  paintOnto(layer.canvas, drawing, drawing.width * unit * density);
  layer.canvas.style.width = `${drawing.width * unit}px`;
  layer.canvas.style.height = `${drawing.height * unit}px`;
  return Object.assign(layer, { look });
}
