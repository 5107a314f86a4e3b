"""Retakes the README's pictures from the real table: `python scripts/screenshots.py`."""

import shutil
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"
LARGEST_FILE = 400_000

# The tests already know how to start servers and play.
sys.path.insert(0, str(ROOT / "tests"))
from browser.notebook import Notebook  # type: ignore[import-not-found]  # noqa: E402
from driver import ANY_TABLE, Driver, url_of  # type: ignore[import-not-found]  # noqa: E402
from servers import lab_server, page_server  # type: ignore[import-not-found]  # noqa: E402

MID_GAME = """Game.from_position(
    Rules.action(), hands=["AS 8S 7H QH 10C KC JD", "2C 4S 5S JS", "9H 3C 6C 7C 2S 3D", "4H 6D 5D"],
    top="4C", turn=3, seed=1)"""
AN_EIGHT = """Game.from_position(
    hands=["8S 3H JH KH QC 6D", "2C 4S 5S JS", "9H 3C 6C"], top="KS", seed=1)"""


def notebook_cell(browser: Browser, folder: Path) -> Image.Image:
    """A few turns into a game, with the cell that made it."""
    with (
        lab_server(folder) as server,
        browser.new_context(
            viewport={"width": 1180, "height": 850}, device_scale_factor=1.15
        ) as context,
    ):
        lab = Notebook(context.new_page(), server, "crazy-eights")
        lab.command("application:toggle-left-area")
        table = lab.show("from longsuit_widget import Table\n\nTable(opponents=3, seed=405)")
        for _ in range(2):
            table.tap_once()
        table.wait_for_choice()
        lab.page.evaluate("document.activeElement.blur()")
        return photograph(lab.page)


def phones(browser: Browser, folder: Path) -> Image.Image:
    """The lobby, an Action match and the suit chooser, each in another look."""
    scenes = [
        ("Table()", None),
        (f"Table({MID_GAME}, background='blue', card_back='sunburst')", None),
        (f"Table({AN_EIGHT}, background='walnut', card_back='midnight')", "8 of spades"),
    ]
    screens = []
    with page_server(folder, notebook=ANY_TABLE) as server:
        for code, tap in scenes:
            with browser.new_context(
                viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True
            ) as context:
                table = Driver(context.new_page())
                table.page.goto(url_of(server, code))
                table.wait_for_choice()
                if tap:
                    table.button(tap).tap()
                screens.append(photograph(table.page))
    return side_by_side(screens)


def photograph(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)  # for the cards to land
    return Image.open(BytesIO(page.screenshot())).convert("RGBA")


def side_by_side(screens: list[Image.Image], gap: int = 24) -> Image.Image:
    width, height = screens[0].size
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), 22, fill=255)
    row = Image.new("RGBA", (len(screens) * (width + gap) - gap, height))
    for place, screen in enumerate(screens):
        row.paste(screen, (place * (width + gap), 0), corners)
    return row


def save(picture: Image.Image, name: str) -> None:
    """A palette keeps the felt's grain from making the file huge."""
    opaque = picture.convert("RGB")
    # One method spends its colours on the felt's shades, and the other on the cards' details.
    shades = opaque.quantize(95, Image.Quantize.MEDIANCUT).getpalette() or []
    details = opaque.quantize(160, Image.Quantize.MAXCOVERAGE, kmeans=1).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(shades + details)
    small = opaque.quantize(palette=palette, dither=Image.Dither.NONE)
    small.putpalette([*shades, *details, 255, 255, 255])
    small.paste(255, mask=picture.getchannel("A").point(lambda alpha: 255 - alpha))
    path = IMAGES / name
    small.save(path, optimize=True, transparency=255)
    size = path.stat().st_size
    print(f"{path.relative_to(ROOT)}: {size:,} bytes")
    if size > LARGEST_FILE:
        raise SystemExit(f"That is over {LARGEST_FILE:,} bytes.")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        save(notebook_cell(browser, Path(folder, "lab")), "table.png")
        save(phones(browser, Path(folder, "page")), "phones.png")


if __name__ == "__main__":
    main()
