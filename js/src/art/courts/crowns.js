/** What each figure wears on the head. The origin is level with the eyes. */

import { beads, fill, mirrored, oval, placed, stroke } from "../pen.js";
import { drawSuit, SUIT_PATHS } from "../suits.js";
import { braid, GOLD, INK, IVORY, inked, OLD_GOLD } from "./palette.js";

/** @typedef {import("./heads.js").Part} Part */

/** @type {Record<string, {velvet: string, points: string, pearls: string}>} */
const KINGS_CROWNS = {
  S: {
    velvet: "M-28-28C-32-56 32-56 28-28Z",
    points: "M-27-26L-37-53L-24-41L-19-56L-10-42L0-60L10-42L19-56L24-41L37-53L27-26Z",
    pearls: oval(-37, -54, 2.8) + oval(37, -54, 2.8) + oval(-19, -57, 2.8) + oval(19, -57, 2.8),
  },
  H: {
    velvet: "M-27-28C-48-54-14-62 0-53C14-62 48-54 27-28Z",
    points:
      "M-27-26L-33-43Q-25-42-21-36Q-19-42-15-44Q-12-40-10-38Q-10-48-4-56H4Q10-48 10-38Q12-40 15-44Q19-42 21-36Q25-42 33-43L27-26Z",
    pearls: oval(0, -59, 4) + oval(-15, -46, 2.4) + oval(15, -46, 2.4),
  },
  C: {
    velvet: "M-28-28C-34-60 34-60 28-28Z",
    points:
      "M-27-26L-37-50Q-30-55-24-52C-26-38-9-36-9-50Q-10-56 0-62Q10-56 9-50C9-36 26-38 24-52Q30-55 37-50L27-26Z",
    pearls: oval(-32, -55, 3.2) + oval(32, -55, 3.2),
  },
  D: {
    velvet: "M-28-28C-30-58 30-58 28-28Z",
    points: "M-27-26Q-29-42-36-54Q-16-32-18-55Q-6-36 0-61Q6-36 18-55Q16-32 36-54Q29-42 27-26Z",
    pearls: oval(-36, -55, 3) + oval(36, -55, 3) + oval(-18, -56, 3) + oval(18, -56, 3),
  },
};

/** @type {Part} */
const drawKingsCrown = (ctx, { suit, robe, lining }) => {
  const { velvet, points, pearls } = KINGS_CROWNS[suit];
  inked(ctx, velvet, suit === "H" ? robe : lining);
  inked(ctx, points, GOLD);
  inked(ctx, pearls, IVORY);
  drawSuit(ctx, suit, 0, -41, 12, robe);
  inked(ctx, "M-28-29Q0-36 28-29L27-18Q0-25-27-18Z", GOLD);
  stroke(ctx, "M-26-20.5Q0-27 26-20.5", OLD_GOLD, 1.6);
  beads(ctx, "M-21-25.5Q0-29.8 22-25.3", lining, 5.4, 14.1);
  beads(ctx, "M-14-26.6Q0-28.7 15-26.4", IVORY, 3.2, 14.05);
};

/** @type {Record<string, string>} One half of each queen's coronet. */
const CORONETS = {
  S: "M0-57L7-39L15-50L18-36L29-44L23-25Q12-30 0-30",
  H: "M0-54C8-52 10-44 9-39C12-47 19-47 21-45C22-41 21-37 20-35Q24-40 29-39L23-25Q12-30 0-30",
  C: "M0-54Q4-34 15-49Q14-30 28-43L23-25Q12-30 0-30",
  D: "M0-55Q6-48 9-48Q14-48 16-44Q23-44 29-38L23-25Q12-30 0-30",
};

/** @type {Part} */
const drawCoronet = (ctx, { suit, robe, lining }) => {
  mirrored(ctx, () => {
    inked(ctx, CORONETS[suit], GOLD);
    inked(ctx, oval(15.5, -50, 2.4) + oval(29.5, -43.5, 2.4), IVORY);
    fill(ctx, oval(14.5, -36, 2, 2.6), lining);
  });
  stroke(ctx, "M0-52V-31", GOLD, 1);
  inked(ctx, oval(0, -57, 3), IVORY);
  drawSuit(ctx, suit, 0, -40, 11, robe);
  const band = "M-23-25.5Q0-35 23-25.5";
  braid(ctx, band, lining, 4);
  beads(ctx, band, IVORY, 3, 4.7);
};

/** @type {Record<string, string>} */
const CAPS = {
  S: "M-27-22C-34-34-30-50-12-53C8-56 30-46 31-22Z",
  H: "M-26-24C-46-26-44-44-22-49C0-55 36-48 38-32Q37-25 28-22Z",
  C: "M-28-22C-26-38-10-54 8-56C22-50 30-38 30-22Z",
  D: "M-26-24L-38-42C-22-54 14-56 36-42L28-22Z",
};

/** @type {Part} */
const drawCap = (ctx, { suit, robe, fold, lining }) => {
  inked(ctx, CAPS[suit], robe);
  stroke(ctx, "M-18-28Q-22-34-21-39M-7-30Q-10-39-7-46M5-30Q5-39 9-46", fold, 2);
  placed(ctx, { x: 16, y: -28 }, () => {
    const plume =
      "M0 0C-8-16 0-34 18-34C32-34 38-20 33-6Q31-11 28-13Q28-8 25-5Q24-12 20-15Q19-10 15-8Q15-12 13-14Q10-4 0 0Z";
    inked(ctx, plume, suit === "S" || suit === "H" ? IVORY : GOLD);
    stroke(
      ctx,
      "M1-3C1-20 16-34 30-17M4-15l-2-8M9-21l0-8M15-24l3-7M21-24l6-4M10-21l3 5M17-24l3 7",
      `${INK}70`,
      0.8,
    );
  });
  const brim =
    suit === "C"
      ? "M-39-17Q-8-30 32-36Q34-26 30-17Q0-25-39-17Z"
      : "M-29-28Q0-36 31-28Q33-22 30-17Q0-25-28-18Q-31-23-29-28Z";
  inked(ctx, brim, lining);
  beads(ctx, suit === "C" ? "M-20-22Q0-26 28-25" : "M-24-24Q0-30 28-23", GOLD, 3, 6);
  inked(ctx, oval(16, -28, 7), GOLD);
  placed(ctx, { x: 16, y: -28, scale: 0.085 }, () => fill(ctx, SUIT_PATHS[suit], fold));
};

/** @type {Record<string, Part>} */
export const HEADWEAR = { K: drawKingsCrown, Q: drawCoronet, J: drawCap };
