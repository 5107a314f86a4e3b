"""Watches what a table draws on its canvas of cards."""

SPY = """
window.paintings = [];
const prototype = CanvasRenderingContext2D.prototype;
const {clearRect, drawImage} = prototype;
prototype.clearRect = function (...box) {
    if (this.canvas.className === "ls-cards") paintings.push([]);
    clearRect.apply(this, box);
};
prototype.drawImage = function (...parts) {
    const {e, f} = this.getTransform();
    if (this.canvas.className === "ls-cards") paintings.at(-1).push(`${e} ${f}`);
    drawImage.apply(this, parts);
};
"""


class Canvas:
    """A painting is the list of places where it put a card, a shadow or a glow.

    The page's clock is the test's to wind, so a busy machine drops no frame.
    """

    def __init__(self, driver):
        self._page = driver.page
        driver.wait_for_choice()
        self._page.evaluate(SPY + "0")
        self._page.clock.pause_at(self._page.evaluate("Date.now()") / 1000 + 10)
        self.paintings_in(1000)

    def paintings_in(self, milliseconds):
        self._page.clock.run_for(milliseconds)
        return self._page.evaluate("paintings.splice(0)")
