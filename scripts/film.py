"""Films a page frame by frame on a clock of its own, so a busy machine makes the same film."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Locator, Page

FRAME_MS = 32  # Two ticks of Playwright's clock.
LONGEST_MS = 20_000
FINGER_MS = 190
FINGER_RADIUS = 20

# Playwright's clock stops scripts, but not the stylesheet's animations.
WIND_STYLES = """(step) => {
    for (const animation of document.getAnimations()) {
        if (animation.timeline !== document.timeline) continue;
        const time = animation.playState === "paused" ? animation.currentTime + step : 0;
        animation.pause();
        animation.currentTime = time;
        if (time >= animation.effect.getComputedTiming().endTime) animation.finish();
    }
}"""


class Film:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._frames: list[Image.Image] = []
        page.wait_for_timeout(1500)  # for the page to come to rest
        page.clock.install()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)

    def run(self, milliseconds: int) -> None:
        for _ in range(max(1, milliseconds // FRAME_MS)):
            if len(self._frames) * FRAME_MS > LONGEST_MS:
                raise RuntimeError("The game is not going as the script expects.")
            self._page.clock.run_for(FRAME_MS)
            self._page.evaluate(WIND_STYLES, FRAME_MS)
            self._frames.append(Image.open(BytesIO(self._page.screenshot())).convert("RGB"))

    def run_until(self, shown: Locator) -> None:
        while not shown.count():
            self.run(FRAME_MS)

    def tap(self, control: Locator) -> None:
        """Show a finger on the control, and then press it."""
        box = control.bounding_box()
        assert box, "the control is not on the screen"
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        first = len(self._frames)
        self.run(FINGER_MS)
        for frame in self._frames[first:]:
            pen = ImageDraw.Draw(frame, "RGBA")
            pen.circle(middle, FINGER_RADIUS, fill=(0, 0, 0, 90), outline="white", width=3)
        control.dispatch_event("click")
        self._page.wait_for_timeout(2000)  # for Python to answer, while the clock stands still

    def save(self, path: Path) -> None:
        first, *rest = self._frames
        first.save(
            path, save_all=True, append_images=rest, duration=FRAME_MS, quality=55, method=5, kmax=0
        )
