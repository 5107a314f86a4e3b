/**
 * Draws each card on a small canvas of its own, and moves it by a transform. A card in flight then
 * costs no drawing at all: the browser's compositor does the work, off the main thread.
 */

import { CARD_HEIGHT, CARD_WIDTH } from "../art/card.js";
import { DIMMING, drawBadge, drawRing, GLOW, HALO, LIFTED_SHADOW, SHADOW } from "../art/marks.js";
import { MOVING } from "./animation.js";
import { painted, paintOnto } from "./looks.js";

/** @import { Drawn } from "./animation.js" */
/** @import { Drawing, Looks } from "./looks.js" */
/** @import { Sprite } from "./scene.js" */
/** @import { Settings } from "../protocol/types.js" */

/** @typedef {{canvas: HTMLCanvasElement, look: string, sprite: Drawn | null}} Layer */

const MOST_BITMAPS = 120;
// Room round a card for its shadow and its ring.
const MARGIN = 24;
/** All of a sprite that shows. @type {(keyof Drawn)[]} */
const SHOWN = [...MOVING, "z", "restWidth", "airborne", "card", "named", "ringed", "small"];
const SHADOW_DENSITY = 0.25;
const PLAIN = { width: CARD_WIDTH + 2 * MARGIN, height: CARD_HEIGHT + 2 * MARGIN };

/** Twice the pixels on a coarse screen, or a card that leans would be blurred. @param {number} ratio */
const densityFor = (ratio) => (ratio < 2 ? 2 * ratio : ratio);

// A card has a layer for each of these, so that turning, dimming or lifting it draws nothing.
/** @param {Sprite} sprite */
const sideId = ({ id, faceUp }) => `${id} ${faceUp > 0.5 ? "face" : "back"}`;
/** @param {Sprite} sprite */
const veilId = ({ id }) => `${id} veil`;
/** @param {Sprite} sprite */
const shadowId = ({ id }) => `${id} shadow`;

export class Painter {
  /** @type {Map<string, ImageBitmap>} */
  #bitmaps = new Map();
  /** @type {Map<string, Layer>} */
  #layers = new Map();
  /** Drawn ahead, for cards that are about to be dealt. @type {Map<string, Layer>} */
  #ready = new Map();
  /** What every card's look depended on when they were last painted. */
  #style = "";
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
    const style = `${settings.card_face} ${this.#looks.back(settings.card_back).key} ${ratio}`;
    const restyled = style !== this.#style;
    this.#style = style;
    /** @type {(id: string, sprite: Drawn) => boolean} */
    const isStale = (id, sprite) => {
      gone.delete(id);
      return restyled || !looksSame(sprite, this.#layers.get(id)?.sprite);
    };
    for (const sprite of sprites) {
      const { card, dim, restWidth, airborne } = sprite;
      if (isStale(sideId(sprite), sprite)) {
        const side = this.#card(sprite, settings, restWidth * density);
        this.#show(sideId(sprite), side, sprite, density, { level: 1 });
      }
      if (dim > 0 && isStale(veilId(sprite), sprite)) {
        this.#show(veilId(sprite), DIMMING, sprite, density, { level: 2, opacity: dim });
      }
      // Cards that fly face down come by the dozen, and are too small to miss a second shadow.
      if (airborne > 0 && card && isStale(shadowId(sprite), sprite)) {
        const fallen = { level: 0, opacity: airborne, drop: 30 * airborne };
        this.#show(shadowId(sprite), LIFTED_SHADOW, sprite, SHADOW_DENSITY, fallen);
      }
    }
    for (const id of gone) {
      this.#layers.get(id)?.canvas.remove();
      this.#layers.delete(id);
    }
  }

  /**
   * Draw these cards' sides and shadows now, so that nothing is drawn while they are in flight.
   * Any that were drawn before and have not been used are dropped.
   * @param {Sprite[]} sprites
   * @param {Settings} settings
   * @param {number} ratio
   */
  prepare(sprites, settings, ratio) {
    const density = densityFor(ratio);
    for (const { canvas } of this.#ready.values()) canvas.remove();
    this.#ready.clear();
    for (const sprite of sprites.filter((each) => !this.#layers.has(sideId(each)))) {
      const { width } = sprite;
      for (const faceUp of sprite.card ? [0, 1] : [0]) {
        const side = { ...sprite, faceUp, ringed: false };
        const card = this.#card(side, settings, width * density);
        this.#ready.set(sideId(side), redrawn(this.#newLayer(), card, width, density));
      }
      if (!sprite.card) continue;
      const shadow = redrawn(this.#newLayer(), LIFTED_SHADOW, width, SHADOW_DENSITY);
      this.#ready.set(shadowId(sprite), shadow);
    }
  }

  /**
   * Put a layer in its place, and draw it only if its look has changed.
   * @param {string} id
   * @param {Drawing} drawing centred on the card
   * @param {Drawn} sprite
   * @param {number} density of its bitmap, in pixels to a CSS pixel
   * @param {object} options
   * @param {number} options.level among the layers of one card, from 0 at the bottom
   * @param {number} [options.opacity]
   * @param {number} [options.drop] how far a shadow falls below the card
   */
  #show(id, drawing, sprite, density, { level, opacity, drop = 0 }) {
    const { x, y, z, angle, width, restWidth, faceUp, airborne } = sprite;
    const layer = redrawn(this.#layers.get(id) ?? this.#add(id), drawing, restWidth, density);
    const { style } = layer.canvas;
    const unit = restWidth / CARD_WIDTH;
    const scale = (width / restWidth) * (1 + 0.1 * airborne);
    const turned = Math.max(0.02, Math.abs(Math.cos(Math.PI * faceUp)));
    const [left, top] = [x - (drawing.width * unit) / 2, y - (drawing.height * unit) / 2];
    const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
    const matrix = [cos * turned, sin * turned, -sin, cos, left, top + drop * unit * scale];
    // Long decimals are slow to write, and slow for the browser to read back.
    style.transform = `matrix(${matrix.map((each) => each.toFixed(4))})`;
    if (z !== layer.sprite?.z) style.zIndex = String(Math.round(4 * z) + level);
    if (opacity !== undefined) style.opacity = opacity.toFixed(2);
    layer.sprite = sprite;
  }

  /** @param {string} id */
  #add(id) {
    const layer = this.#ready.get(id) ?? this.#newLayer();
    this.#ready.delete(id);
    this.#layers.set(id, layer);
    return layer;
  }

  /**
   * It waits just out of sight, where the browser lays it out and takes its pixels all the same.
   * @returns {Layer}
   */
  #newLayer() {
    const canvas = document.createElement("canvas");
    canvas.style.transform = "translateX(-101%)";
    this.#container.append(canvas);
    return { canvas, look: "", sprite: null };
  }

  /**
   * The side that shows, with its glow, its ring and the named suit.
   * @param {Sprite} sprite
   * @param {Settings} settings
   * @param {number} pixels across the card
   * @returns {Drawing}
   */
  #card(sprite, settings, pixels) {
    const { faceUp, glow, badge, named, angle, ringed = false } = sprite;
    const side = this.#side(sprite, settings);
    const suit = faceUp > 0.5 && named;
    const margin = glow > 0 ? HALO : MARGIN;
    /** @param {CanvasRenderingContext2D} ctx */
    const draw = (ctx) => {
      ctx.translate(margin, margin);
      if (glow > 0) this.#halo(ctx, GLOW, glow, 0);
      ctx.drawImage(this.#plain(side, pixels), -MARGIN, -MARGIN, PLAIN.width, PLAIN.height);
      if (suit) drawBadge(ctx, suit, badge, angle, settings.card_face);
      if (ringed) drawRing(ctx);
    };
    const key = [side.key, glow, ringed, suit && [suit, badge, angle]].join();
    return { key, width: CARD_WIDTH + 2 * margin, height: CARD_HEIGHT + 2 * margin, draw };
  }

  /**
   * @param {Sprite} sprite
   * @param {Settings} settings
   */
  #side({ card, faceUp, small, wild }, { card_face: chosen, card_back: back }) {
    // Four colours help as much as a large index, and whoever chose them relies on them.
    const face = small && chosen !== "four-colour" ? "large-index" : chosen;
    return card && faceUp > 0.5 ? this.#looks.face(card, face, wild) : this.#looks.back(back);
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

/**
 * @param {Drawn} sprite
 * @param {Drawn | null} [before]
 */
const looksSame = (sprite, before) => !!before && SHOWN.every((key) => sprite[key] === before[key]);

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
