/** Faces and beards, in three-quarter view looking left. The origin is level with the eyes. */

import { beads, fill, mirrored, oval, placed, stroke, within } from "../pen.js";
import { drawFringe } from "./hair.js";
import { GOLD, INK, IVORY, inked, outline } from "./palette.js";

/** @typedef {(ctx: CanvasRenderingContext2D, sitter: import("./palette.js").Sitter) => void} Part */

/** @type {Record<string, string>} */
const JAWS = {
  K: "M-22-28C-25-16-24-8-23-2C-26 8-24 16-21 23C-17 31-11 35-4 35C8 35 20 28 23 14C26 4 26-14 23-28Z",
  Q: "M-20-28C-24-16-23-8-22.5-2C-24 6-23 13-19 20C-15 27-10 33-4 33C4 33 17 25 21 13C25 3 25-14 22-28Z",
  J: "M-21-28C-24-16-24-8-23-2C-25 6-23 15-20 22C-17 28-12 34-5 34C4 34 18 28 22 15C25 4 25-14 22-28Z",
};

const EYE = "M-6 1C-4-4 3-4.5 6.5 .3C3 3.6-3 3.6-6 1Z";
const LID = "M-6 1C-4-4 3-4.5 6.5 .3";

/** @type {Part} */
const drawEye = (ctx, { rank, shade }) => {
  fill(ctx, "M-7 0C-5-8 5-8 7.5-1Z", shade);
  fill(ctx, EYE, "#fff");
  fill(ctx, oval(0, -0.1, 3), INK);
  fill(ctx, oval(-1, -1, 0.9), "#fff");
  stroke(ctx, EYE, INK, 0.6);
  stroke(ctx, LID, INK, 1.6);
  if (rank === "Q") fill(ctx, "M2-3.5Q6-1.5 10-3.5Q8.5 .5 5.5 .8Z", INK);
  if (rank === "K") stroke(ctx, "M-3 5.5Q2 6.8 6 4", shade, 1.1);
};

/** @type {Record<string, string>} */
const BROWS = {
  K: "M-1-7C3-13 11-13 17-6C11-9 5-8-1-7ZM-9-7C-12-12-19-12-23-6C-18-8-14-8-9-7Z",
  Q: "M0-8C5-12 11-12 16-7.5C11-10.6 5-10.4 0-8ZM-9-7.5C-13-11-18-11-21-8C-17-10-13-9.6-9-7.5Z",
  J: "M0-8C5-12 11-12 16-7C11-9.5 5-9 0-8ZM-9-8C-13-12-18-11.5-22-7.5C-17-9.4-13-9-9-8Z",
};

/** @type {Part} */
const drawMouth = (ctx, { rank, lips, shade }) => {
  if (rank === "Q") {
    fill(ctx, "M-12 19.2Q-9 19.2-7 18L-5.2 18.8L-3 17.9Q0 19 3.5 18.6C0 26-9 26.5-12 19.2Z", lips);
    stroke(ctx, "M-12.3 19Q-5 23.2 4 18.4", "#6b1426", 0.9);
  } else {
    fill(ctx, "M-11 22Q-4 23 2 21.5C0 26.5-8 27-11 22Z", `${lips}a0`);
    stroke(ctx, "M-12 21Q-4 24 4.5 20", INK, 1.2);
    stroke(ctx, "M-7 28.5Q-4 29.3-1 28.3", shade, 1.1);
  }
};

/** @type {Part} */
const drawFeatures = (ctx, sitter) => {
  const { rank, skin, shade, hair } = sitter;
  fill(ctx, JAWS[rank], shade);
  within(ctx, JAWS[rank], () => {
    fill(ctx, oval(-7, 5, 26, 33), skin);
    fill(ctx, oval(10, 12, 7, 5.5) + oval(-20, 12, 5), "#ee5a552e");
  });
  outline(ctx, JAWS[rank]);
  placed(ctx, { x: 7 }, () => drawEye(ctx, sitter));
  placed(ctx, { x: -15 }, () => {
    ctx.scale(-0.8, 1);
    drawEye(ctx, sitter);
  });
  fill(ctx, BROWS[rank], rank === "K" ? hair : INK);
  stroke(ctx, BROWS[rank], INK, rank === "K" ? 0.9 : 0.4);
  fill(ctx, "M-10 13Q-6 17-1 13Q-5 14-10 13Z", shade);
  const nose =
    rank === "Q"
      ? "M-7-2C-7 4-10 8-10 11Q-9 13.5-4.5 13"
      : "M-7.5-5C-6.5 2-11 8-12 11.5Q-10 15-4 13.5";
  stroke(ctx, nose, INK, 1.1);
};

/** @type {Record<string, [string, string]>} Each king's beard, and the strands in it. */
const BEARDS = {
  S: [
    "C28 26 20 46-6 64C-24 46-28 26-24 8Z",
    "M-18 28Q-17 44-8 56M-10 34Q-10 44-6 52M-2 34Q0 44-4 56M7 32Q7 44 0 54M15 27Q15 38 9 46M21 18Q21 26 19 31",
  ],
  H: [
    "C30 18 28 28 24 33C25 42 19 47 14 47C12 55 4 57-1 55C-6 60-15 57-17 50C-24 48-27 41-25 35C-30 28-28 16-24 8Z",
    "M-20 30q-3 8 3 11M-12 35q-4 9 2 15M-4 35q-3 9 2 14M5 34q5 8 0 15M13 30q5 6 1 12M20 20q4 6 0 12",
  ],
  C: [
    "C28 22 22 38 10 45Q-4 53-16 45C-25 37-27 22-24 8Z",
    "M-20 30q0 5 4 4M-13 38q1 5 5 3M-5 41q3 4 6 0M5 39q5 1 5-4M13 32q5 0 4-5M19 22q4-1 3-5M-7 33q3 4 6 0",
  ],
  D: [
    "C29 26 21 46 8 60Q-1 55-5 46Q-9 55-17 59C-26 44-28 24-24 8Z",
    "M-20 29Q-21 42-16 52M-12 34Q-13 42-13 47M-5 33V42M2 34Q3 45 7 53M10 31Q12 40 10 47M19 21Q20 32 16 40",
  ],
};

/** @type {Part} */
const drawBeard = (ctx, sitter) => {
  const [edge, strands] = BEARDS[sitter.suit];
  inked(ctx, `M-24 8C-21 17-17 19-12 19H4C14 18 20 12 22-2L25-2${edge}`, sitter.hair);
  stroke(ctx, strands, sitter.strand, 1.1);
  inked(ctx, "M-12 21H2C1 29-11 29-12 21Z", sitter.shade);
  fill(ctx, "M-10 23H0C-1 27.5-9 27.5-10 23Z", sitter.lips);
  placed(ctx, { x: -6, y: 16 }, () =>
    mirrored(ctx, () => {
      inked(ctx, "M0 1C4-2 9 0 12 3C15 5.5 19 5 21 1.5C21 11 8 11.5 0 5Z", sitter.hair);
    }),
  );
};

/** @type {Part} */
export const drawHead = (ctx, sitter) => {
  drawFeatures(ctx, sitter);
  if (sitter.rank === "K") drawBeard(ctx, sitter);
  else drawMouth(ctx, sitter);
  drawFringe(ctx, sitter);
  if (sitter.rank === "Q") {
    beads(ctx, "M24 13v4", GOLD, 4, 3.5);
    inked(ctx, "M24 17C29 23 28 27 24 27S19 23 24 17Z", IVORY);
  }
};
