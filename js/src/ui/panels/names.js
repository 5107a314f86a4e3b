/** Names and avatars. Each keystroke is kept, so closing the panel any way loses nothing. */

import { AVATARS } from "../../art/avatars.js";
import { button, h, inputOf, picture } from "../dom.js";
import { section, submitButton, swatches } from "./fields.js";

const LONGEST_NAME = 500;

/**
 * @param {import("../overlay/index.js").Screen} screen
 * @param {number} [openChair] whose avatar is being chosen
 * @returns {import("./index.js").Contents}
 */
export function names(screen, openChair) {
  const { beat, settings, looks, player } = screen;
  const { round, chairs } = beat.frame;
  const seats =
    round?.seats ??
    chairs.flatMap(({ occupant, name }, chair) =>
      occupant === "empty" ? [] : [{ chair, name, person: occupant === "person" }],
    );

  const rows = seats.map(({ chair, name, person }) => {
    const whose =
      chair === 0 ? "Your" : `${person ? "Player" : "Computer"} ${person ? chair + 1 : chair}’s`;
    const open = chair === openChair;
    const chosen = settings.avatars[chair] ?? AVATARS[chair];
    /** @param {import("../../render/looks.js").Design} design */
    const drawing = (design) => looks.avatar(design, chair);
    return h(
      "div",
      { "data-key": `naming ${chair}` },
      h(
        "div",
        { class: "ls-naming" },
        button(
          `${whose} avatar`,
          () => player.change({ panel: { name: "names", chair: open ? undefined : chair } }),
          { "aria-expanded": open, title: "Change the avatar" },
          picture(drawing(chosen), "ls-avatar"),
        ),
        h("input", {
          type: "text",
          dir: "auto",
          "aria-label": `${whose} name`,
          "data-focus": chair === 0,
          placeholder: name,
          value: settings.names[chair] ?? "",
          maxlength: LONGEST_NAME,
          autocomplete: "off",
          spellcheck: "false",
          oninput: (/** @type {Event} */ event) => player.set("names", inputOf(event).value, chair),
        }),
      ),
      open &&
        section(
          "Avatar",
          swatches(screen, { setting: "avatars", chair, designs: AVATARS, chosen, drawing }),
        ),
    );
  });
  const tip = h("p", { class: "ls-tip" }, "Tap an avatar to change it.");
  return { title: "Names", body: [...rows, tip], actions: [submitButton("Done")] };
}
