/** Small repeating textures, which darken and lighten whatever colour lies under them. */

import { TURN } from "./pen.js";

/**
 * Repeatable noise from -1 to 1.
 * @type {(x: number, y: number) => number}
 */
const noise = (x, y) => {
  let bits = Math.imul(x + 1, 0x2c9277b5) ^ Math.imul(y + 1, 0x5f356495);
  bits = Math.imul(bits ^ (bits >>> 15), 0x6b43a9b5);
  bits = Math.imul(bits ^ (bits >>> 13), 0x2c9277b5);
  return (bits ^ (bits >>> 16)) / 2 ** 31;
};

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
export const blankCanvas = (width, height) => {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
};

/**
 * A tile that is made on first use and then kept.
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number} lightness from -1 (black) through 0 (clear) to 1
 * @param {number[]} highlight red, green and blue of the lightest grain
 * @param {number} [stretch] how many times wider to make it, which draws specks out into streaks
 */
function tile(width, height, lightness, highlight, stretch = 1) {
  /** @type {HTMLCanvasElement | undefined} */
  let canvas;
  return () => {
    if (canvas) return canvas;
    const image = new ImageData(width, height);
    for (let pixel = 0; pixel < width * height; pixel++) {
      const value = lightness(pixel % width, Math.floor(pixel / width));
      if (value > 0) image.data.set(highlight, 4 * pixel);
      image.data[4 * pixel + 3] = 255 * Math.abs(value);
    }
    const specks = blankCanvas(width, height);
    specks.putImageData(image, 0, 0);
    const stretched = blankCanvas(width * stretch, height);
    stretched.drawImage(specks.canvas, 0, 0, width * stretch, height);
    canvas = stretched.canvas;
    return canvas;
  };
}

/** Specks, and short fibres that lie both ways. */
export const clothTile = tile(
  128,
  128,
  (x, y) => {
    const fibres = noise((x + y) >> 1, y + 200) + noise(x + 200, (y + x) >> 1);
    const value = 0.04 * noise(x, y) + 0.022 * fibres;
    return value > 0 ? value / 2 : value * 1.3;
  },
  [255, 255, 255],
);

const BOARD_HEIGHT = 120;
const BOARDS = 4;
const BOARD_LENGTH = 256;

/** Boards with growth rings and pores. */
export const woodTile = tile(
  BOARD_LENGTH,
  BOARDS * BOARD_HEIGHT,
  (x, y) => {
    const board = Math.floor(y / BOARD_HEIGHT);
    const across = y % BOARD_HEIGHT;
    if (across === 0) return -0.5;
    if (across === 1) return 0.12;
    const along = (TURN * x) / BOARD_LENGTH + 2.4 * board;
    const sway = 7 * Math.sin(along + across / 31) + 2.5 * Math.sin(3 * along - across / 17);
    const heart = across + sway - 60 - 30 * noise(board, 7);
    const age = Math.hypot(heart, 26 + 20 * Math.sin(along));
    const ring = (age / 7 + 0.5 * Math.sin(age / 6)) % 1;
    const pores = noise((x + 5 * y) >> 2, y) + noise(board, Math.round(across + sway));
    return 0.06 * noise(board, 3) + 0.16 * (0.25 - ring * ring) + 0.04 * pores;
  },
  [200, 140, 84],
  5,
);
