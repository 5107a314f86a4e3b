/** The panel that is open, if any. It covers the table and nothing else in the notebook. */

import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { printPanel } from "../overlay/prints.js";
import { scroller } from "../scroller.js";
import { aidQuestion, aids } from "./aids.js";
import { help } from "./help.js";
import { houseRules } from "./house-rules.js";
import { names } from "./names.js";
import { scores } from "./scores.js";
import { settings } from "./settings.js";
import { why } from "./why.js";

/** @import { Child } from "../dom.js" */
/** @import { Screen } from "../overlay/index.js" */
/** @import { Panel } from "../../state/player.js" */

/**
 * @typedef {object} Contents
 * @property {string} title
 * @property {Child[]} body
 * @property {Child[]} [actions]
 * @property {() => void} [submit] closes the panel by default
 */

/** @param {Screen} screen */
export function panel(screen) {
  const { player } = screen;
  if (!player.panel) return null;
  const close = () => player.change({ panel: null });
  const { title, body, actions, submit = close } = contents(screen, player.panel);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h(
    "div",
    { class: "ls-layer", "data-key": `panel ${player.panel.name}` },
    h("div", { class: "ls-elsewhere", onclick: close }),
    h(
      "div",
      {
        class: `ls-panel ls-panel-${player.panel.name}`,
        role: "dialog",
        "aria-label": title,
        tabindex: -1,
        "data-focus": true,
      },
      h(
        "form",
        { onsubmit },
        h(
          "div",
          { class: "ls-top" },
          h("p", { class: "ls-heading" }, title),
          button("Close", close, { class: "ls-close" }, icon("close")),
        ),
        scroller(
          { class: "ls-body", tabindex: ["help", "why"].includes(player.panel.name) ? 0 : null },
          body,
        ),
        actions && h("div", { class: "ls-row ls-actions" }, actions),
      ),
    ),
  );
}

/**
 * @param {Screen} screen
 * @param {Panel} open
 * @returns {Contents}
 */
function contents(screen, open) {
  if (open.name === "names") return names(screen, open.chair);
  if (open.name === "settings") return settings(screen);
  if (open.name === "rules") return houseRules(screen, open);
  if (open.name === "help") return help(screen);
  if (open.name === "scores") return scores(screen);
  if (open.name === "aids") return aids(screen);
  if (open.name === "aid") return aidQuestion(screen, open.aid);
  if (open.name === "why") return why(screen);
  if (open.name === "prints") return printPanel(screen);
  return {
    title: "End this game?",
    body: [
      h(
        "p",
        {},
        `${open.back ? "The game on the table" : "Your saved game"} is not finished, and this would end it.`,
      ),
    ],
    actions: [
      button(
        open.back ? "Keep playing" : "Keep it saved",
        () => screen.player.change({ panel: null }),
        {
          class: "ls-button ls-primary",
          "data-focus": true,
        },
      ),
      button(open.label, open.proceed, { class: "ls-button" }),
    ],
  };
}
