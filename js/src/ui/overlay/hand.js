/** A button over each card in the viewer's hand. */

import { cardWords, plays } from "../../protocol/cards.js";
import { ASPECT } from "../../render/layout/fan.js";
import { classes, h, pixels } from "../dom.js";
import { hintFor } from "../study/hints.js";

/** @import { Round } from "../../protocol/types.js" */
/** @import { Screen } from "./index.js" */

/**
 * A button's own box is the strip of its card that shows. Its ::before is the whole card, and
 * later buttons cover earlier ones as the cards do, so a tap lands on the card that it seems to.
 * @param {Screen} screen
 * @param {Round} round
 */
export function handButtons(screen, round) {
  const { layout, player } = screen;
  const { places, cardWidth, lift } = layout.hand;
  const cardHeight = cardWidth * ASPECT;
  const buttons = round.hand.map((card, index) => {
    const { x, y, angle, showsWidth, showsHeight } = places[index];
    const playable = plays(player.moves, card);
    const follows = playable && round.phase === "following";
    const top = y - cardHeight / 2 - (playable ? lift : 0);
    const height = Math.min(showsHeight + (playable ? lift : 0), layout.height - top);
    const box = pixels({
      left: x - cardWidth / 2,
      top,
      width: showsWidth,
      height,
      "--strip": showsWidth,
    });
    const hint = hintFor(screen, card);
    return h(
      "button",
      {
        type: "button",
        class: classes("ls-card", showsHeight < cardHeight && "ls-behind", follows && "ls-follows"),
        style: `${box}rotate:${angle.toFixed(4)}rad`,
        "data-key": card,
        "data-focus": card === player.ring,
        "aria-label": cardWords(card),
        "aria-describedby": player.wild ? null : hint?.describedBy,
        "aria-disabled": !playable,
        tabindex: card === (player.ring ?? round.hand[0]) ? 0 : -1,
        onclick: () => player.tapCard(card),
        onfocus: () => player.putRingOn(card),
        onpointerenter: (/** @type {PointerEvent} */ event) =>
          event.pointerType === "mouse" && player.change({ hover: card }),
        onpointerleave: () => player.hover === card && player.change({ hover: null }),
      },
      !player.wild && hint?.badge,
    );
  });
  const style = pixels({ "--card": cardWidth });
  return h("div", { role: "group", "aria-label": "Your hand", "data-key": "hand", style }, buttons);
}
