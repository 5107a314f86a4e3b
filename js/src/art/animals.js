/** Eight animal portraits. The origin is the middle of a disc of radius 50. */

import { fill, mirrored, oval, stroke } from "./pen.js";

/** @typedef {(ctx: CanvasRenderingContext2D) => void} Portrait */

const DARK = "#2b2333";
const WHITE = "#fffaf2";
const PINK = "#f5a3ac";
const BLUSH = "#ff6f7d59";
const SHOULDERS = "M-32 52C-32 30-18 20 0 20S32 30 32 52Z";

/**
 * Both eyes. The glints are not mirrored, because the light comes from one side.
 * @type {(ctx: CanvasRenderingContext2D, x: number, y: number, size: number) => void}
 */
const drawEyes = (ctx, x, y, size) => {
  for (const centre of [-x, x]) {
    fill(ctx, oval(centre, y, size, size * 1.12), DARK);
    fill(ctx, oval(centre + size * 0.3, y - size * 0.4, size * 0.36), "#fff");
  }
};

/** @type {(ctx: CanvasRenderingContext2D, y: number, size: number, colour: string) => void} */
const drawNoseAndSmile = (ctx, y, size, colour) => {
  stroke(ctx, `M0 ${y}v5m-7 1q4 4 7-1q3 5 7 1`, DARK, 1.7);
  fill(
    ctx,
    `M${-size} ${y - 2}q${size}-4 ${2 * size} 0q-1 4 ${-size} 5.5q${1 - size}-1.5 ${-size}-5.5Z`,
    colour,
  );
};

/** @type {(ctx: CanvasRenderingContext2D, y: number, colour: string) => void} */
const drawBowTie = (ctx, y, colour) => {
  const wings = `M0 ${y}l11-5v10l-22-10v10Z`;
  fill(ctx, wings, colour);
  stroke(ctx, wings, colour, 3);
  fill(ctx, oval(0, y, 3.4), colour);
  fill(ctx, oval(0, y, 3.4), "#0003");
};

/** @type {Portrait} */
const fox = (ctx) => {
  fill(ctx, SHOULDERS, "#d9631f");
  fill(ctx, "M-15 24H15Q14 42 0 52Q-14 42-15 24Z", "#f6e2cc");
  mirrored(ctx, () => {
    fill(ctx, "M6-20Q16-36 29-39Q35-24 29-6Z", "#e56f22");
    fill(ctx, "M14-19Q19-28 26-31Q29-22 26-12Z", "#5a2c26");
  });
  const head =
    "M0-24C20-24 29-12 31-2Q33 5 39 9C30 22 14 30 0 31C-14 30-30 22-39 9Q-33 5-31-2C-29-12-20-24 0-24Z";
  fill(ctx, head, "#f5862f");
  fill(ctx, "M39 9C30 22 14 31 0 31.5C-14 31-30 22-39 9C-24 1-9 5-4 17H4C9 5 24 1 39 9Z", WHITE);
  mirrored(ctx, () => fill(ctx, oval(22, 13, 5, 3.2), BLUSH));
  mirrored(ctx, () => fill(ctx, oval(13, -10, 3.4, 2), "#ffd9ad"));
  drawEyes(ctx, 14, 0, 3.9);
  drawNoseAndSmile(ctx, 17, 5, DARK);
};

/** @type {Portrait} */
const owl = (ctx) => {
  fill(
    ctx,
    "M-36 52C-40 20-36-4-33-14Q-37-24-33-35Q-26-28-18-27Q0-33 18-27Q26-28 33-35Q37-24 33-14C36-4 40 20 36 52Z",
    "#8a5a3c",
  );
  fill(ctx, oval(0, 46, 24, 28), "#e9c896");
  stroke(ctx, "M-13 30q4 5 8 0m10 0q4 5 8 0M-4 38q4 5 8 0m6 1q3 4 6 0m-32 0q3 4 6 0", "#a8744a", 2);
  mirrored(ctx, () => fill(ctx, oval(14.5, -3, 18), "#f6e3bf"));
  mirrored(ctx, () => {
    fill(ctx, oval(15, -3, 11.5), "#f2b134");
    stroke(ctx, "M0-24v5M5-25l-1 3", "#5e3a27", 2);
  });
  drawEyes(ctx, 14.4, -3, 7.6);
  fill(ctx, "M-5.5 7Q0 1 5.5 7Q4 14 0 19Q-4 14-5.5 7Z", "#e8762c");
};

/** @type {Portrait} */
const bear = (ctx) => {
  fill(ctx, SHOULDERS, "#7c4a2d");
  mirrored(ctx, () => {
    fill(ctx, oval(23, -23, 11.5), "#8f5836");
    fill(ctx, oval(23, -23, 6), "#dfae82");
  });
  fill(ctx, "M-23 22H23L25 31Q0 45-25 31ZM8 34L20 31L23 48H12Z", "#d63c46");
  fill(ctx, "M0-28C20-28 32-12 32 4C32 22 16 30 0 30S-32 22-32 4C-32-12-20-28 0-28Z", "#a56a40");
  fill(ctx, oval(0, 12, 14.5, 12), "#f3d6ae");
  mirrored(ctx, () => fill(ctx, oval(22, 9, 5, 3.4), BLUSH));
  drawEyes(ctx, 14, -3, 3.7);
  drawNoseAndSmile(ctx, 9, 6, DARK);
};

/** @type {Portrait} */
const cat = (ctx) => {
  fill(ctx, SHOULDERS, "#6d748c");
  fill(ctx, oval(0, 44, 13, 18), WHITE);
  mirrored(ctx, () => {
    fill(ctx, "M7-21Q18-34 29-36Q34-22 30-4Z", "#7f87a0");
    fill(ctx, "M15-20Q20-26 26-29Q28-21 26-13Z", PINK);
  });
  stroke(ctx, "M-19 26Q0 37 19 26", "#d63c46", 5);
  fill(ctx, oval(0, 2, 33, 27), "#939bb3");
  fill(ctx, "M0-4C4 6 19 8 19 18Q14 29 0 29T-19 18C-19 8-4 6 0-4Z", WHITE);
  mirrored(ctx, () => {
    stroke(ctx, "M0-23v9M8-22l-1.5 6", "#646b84", 3);
    fill(ctx, oval(14.5, -1, 6.6, 6.8), "#cfe879");
    stroke(ctx, "M21 11L39 8M21 15.5L38 18", WHITE, 1.3);
  });
  drawEyes(ctx, 14.2, -1, 4.5);
  drawNoseAndSmile(ctx, 11, 4, "#e8738a");
  fill(ctx, oval(0, 36, 4.6), "#f2c14e");
};

/** @type {Portrait} */
const frog = (ctx) => {
  fill(ctx, SHOULDERS, "#479c45");
  fill(ctx, oval(0, 46, 18, 20), "#e2f0ae");
  fill(ctx, "M-8-14L-10-33L-4.5-27L0-36L4.5-27L10-33L8-14Z", "#f2c14e");
  fill(ctx, oval(0, 6, 37, 24) + oval(-20, -15, 13.5) + oval(20, -15, 13.5), "#68bd54");
  mirrored(ctx, () => {
    fill(ctx, oval(20, -15, 9.2), WHITE);
    fill(ctx, oval(4, 0, 1.3), "#2f7036");
    fill(ctx, oval(27, 9, 5.4, 3.8), "#f5a39c");
  });
  drawEyes(ctx, 19, -14.5, 5);
  fill(ctx, "M-18 8Q0 14 18 8C13 26-13 26-18 8Z", "#5b2336");
  fill(ctx, "M-8 20Q0 13 8 20Q0 23-8 20Z", "#f0808c");
};

/** @type {Portrait} */
const rabbit = (ctx) => {
  fill(ctx, "M-26 52C-26 34-14 26 0 26S26 34 26 52Z", "#e4d9d6");
  mirrored(ctx, () => {
    fill(ctx, "M4-8C0-26 5-45 15-45C26-44 25-22 18-6Z", WHITE);
    fill(ctx, "M9-13C7-25 9-38 14.5-38C20-37 19-23 15-12Z", PINK);
  });
  fill(ctx, "M0-15C17-15 25-3 28 11C31 27 14 34 0 34S-31 27-28 11C-25-3-17-15 0-15Z", WHITE);
  mirrored(ctx, () => fill(ctx, oval(19, 17, 5.4, 3.6), BLUSH));
  drawEyes(ctx, 12.5, 7, 3.7);
  fill(ctx, "M-3.4 22H3.4V28H-3.4Z", "#fff");
  stroke(ctx, "M-3.4 23V28H3.4V23M0 21V28", DARK, 1);
  drawNoseAndSmile(ctx, 15, 3.8, "#e8738a");
  drawBowTie(ctx, 39, "#5b4bb5");
};

/** @type {Portrait} */
const panda = (ctx) => {
  fill(ctx, SHOULDERS, DARK);
  fill(ctx, oval(0, 52, 17, 15), WHITE);
  mirrored(ctx, () => fill(ctx, oval(24, -22, 11.5), DARK));
  fill(ctx, "M0-27C21-27 33-11 33 5C33 22 17 30 0 30S-33 22-33 5C-33-11-21-27 0-27Z", WHITE);
  mirrored(ctx, () => {
    fill(ctx, "M7-4C9-13 20-10 24-1C27 8 20 12 14 9C9 6 6 2 7-4Z", "#40384a");
    fill(ctx, oval(14.5, -1.5, 4.6, 5), WHITE);
    fill(ctx, oval(22, 16, 5, 3.2), BLUSH);
  });
  drawEyes(ctx, 14, -1.3, 3.2);
  drawNoseAndSmile(ctx, 12, 5.4, DARK);
};

/** @type {Portrait} */
const penguin = (ctx) => {
  fill(ctx, "M-38 52C-36 34-31 24-31 0C-31-20-18-32 0-32S31-20 31 0C31 24 36 34 38 52Z", "#2c3556");
  stroke(ctx, "M0-30q-1-6-6-8M1-30q1-6 6-9", "#2c3556", 3);
  fill(
    ctx,
    "M0-8C4-22 24-20 25 0C25 10 21 16 20 22Q26 36 24 52H-24Q-26 36-20 22C-21 16-25 10-25 0C-24-20-4-22 0-8Z",
    WHITE,
  );
  mirrored(ctx, () => fill(ctx, oval(17, 9, 4.8, 3.2), BLUSH));
  drawEyes(ctx, 11.5, -1.5, 3.8);
  fill(ctx, "M-6 9H6Q4 16 0 17Q-4 16-6 9Z", "#df7a1c");
  fill(ctx, "M-8.5 8.5Q0-1 8.5 8.5Q0 15-8.5 8.5Z", "#f9a82e");
  drawBowTie(ctx, 30, "#d63c46");
};

/** @type {Record<string, {disc: string, draw: Portrait}>} */
export const ANIMALS = {
  cat: { disc: "#f9bd9b", draw: cat },
  fox: { disc: "#4fb8b4", draw: fox },
  owl: { disc: "#8f86dc", draw: owl },
  bear: { disc: "#f7d27a", draw: bear },
  frog: { disc: "#f6b8cf", draw: frog },
  rabbit: { disc: "#ec7f7c", draw: rabbit },
  panda: { disc: "#9bd17c", draw: panda },
  penguin: { disc: "#86c8f2", draw: penguin },
};
