/** The four buttons in the bottom right corner. */

import { button, classes, h } from "../dom.js";
import { icon } from "./icons.js";

/** @param {import("./index.js").Screen} screen */
export function toolbar({ layout, settings, player }) {
  /** @param {"names" | "settings" | "help"} name */
  const open = (name) => () => player.change({ panel: { name } });
  return h(
    "div",
    { class: classes("ls-toolbar", layout.squareToolbar && "ls-square"), "data-key": "toolbar" },
    button("Names", open("names"), { class: "ls-names", "aria-keyshortcuts": "N" }),
    button(
      "Sound",
      () => player.set("sound", !settings.sound),
      { "aria-pressed": settings.sound, title: "Sound" },
      icon(settings.sound ? "soundOn" : "soundOff"),
    ),
    button("Settings", open("settings"), { title: "Settings" }, icon("settings")),
    button("Rules", open("help"), { title: "Rules" }, icon("help")),
  );
}
