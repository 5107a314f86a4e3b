/** The switch that seats searching computers, in the settings and in the inspector. */

import { h } from "../dom.js";
import { toggle } from "./fields.js";

/** @param {Pick<import("../overlay/index.js").Screen, "settings" | "player">} screen */
export const searchSwitch = ({ settings, player }) => [
  toggle("Computers search ahead", settings.searching, (on) => player.set("searching", on)),
  h(
    "p",
    { class: "ls-tip" },
    "In place of a level, they play out 5,000 games before each move, and the inspector shows that search. The first move can take half a minute, and the game doesn’t count.",
  ),
];
